//! Finds a skeleton's arms and legs from its shape alone.

use super::{
    bones::{Bones, is_same_length},
    names,
};
use traceur::math::Vec3;

/// Only so many pairs of chains, the longest, are tried as arms and legs.
const MOST_PAIRS: usize = 24;
/// Legs point away from the shoulders, to within the angle of this cosine.
const LEGS_DOWN: f32 = 0.7;

/// A bone, then the child of it that reaches furthest, and so on.
pub type Chain = Vec<usize>;

/// Each is the left, then the right.
pub struct Limbs {
    pub arms: [Chain; 2],
    pub legs: [Chain; 2],
}

/// The bones that make up a body, as against its controls.
pub struct Shape<'a> {
    bones: &'a Bones,
    children: Vec<Vec<usize>>,
    /// The length of each bone's chain.
    reach: Vec<f32>,
}

impl<'a> Shape<'a> {
    pub fn of(bones: &'a Bones) -> Self {
        let count = bones.names.len();
        let has_skin = bones.weights.iter().any(|&weight| weight > 0.0);
        let (mut children, mut reach) = (vec![Vec::new(); count], vec![0.0_f32; count]);
        for node in (1..count).rev() {
            let parent = bones.tree.parent(node).unwrap_or(0);
            let is_near_skin = !has_skin || bones.weights[node] > 0.0 || bones.weights[parent] > 0.0;
            if !children[node].is_empty() || bones.is_bone[node] && is_near_skin {
                children[parent].push(node);
                reach[parent] = reach[parent].max(reach[node] + bones.distance(node, parent));
            }
        }
        Self { bones, children, reach }
    }

    pub fn chain(&self, top: usize) -> Chain {
        let next = |&node: &usize| {
            let reach = |child: usize| self.reach[child] + self.bones.distance(child, node);
            self.children[node].iter().copied().max_by(|&a, &b| reach(a).total_cmp(&reach(b)))
        };
        std::iter::successors(Some(top), next).collect()
    }

    /// The whole limb that a bone is in: from just below the trunk, through the bone, to the tip.
    pub fn limb_through(&self, bone: usize) -> Chain {
        // The trunk is where something of a like length branches off.
        let leads_here = |pair: &[usize]| {
            let length = self.reach[pair[0]] + self.bones.distance(pair[0], pair[1]);
            self.children[pair[1]].iter().all(|&child| child == pair[0] || self.reach[child] < 0.4 * length)
        };
        let above: Vec<_> = self.bones.tree.upward(bone).take_while(|&node| self.bones.is_bone[node]).collect();
        let mut limb: Chain = above.windows(2).take_while(|pair| leads_here(pair)).map(|pair| pair[1]).collect();
        limb.reverse();
        limb.extend(self.chain(bone));
        limb
    }

    /// `left` is the way to the body's left, if that is known.
    pub fn limbs(&self, left: Option<Vec3>) -> Option<Limbs> {
        // Few rigs have limbs of two bones, and many have other chains that short.
        [3, 2].into_iter().find_map(|fewest_bones| self.limbs_among(&self.pairs(fewest_bones), left))
    }

    fn limbs_among(&self, pairs: &[[Chain; 2]], left: Option<Vec3>) -> Option<Limbs> {
        let both = pairs.iter().flat_map(|legs| pairs.iter().map(move |arms| (legs, arms)));
        let rated = both.filter_map(|(legs, arms)| Some((self.likeness(legs, arms)?, legs, arms)));
        let (_, legs, arms) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let left = left.or_else(|| self.left_by_name(legs)).or_else(|| self.left_by_name(arms));
        let left = left.unwrap_or_else(|| self.left_by_feet(legs, self.middle(arms, 0) - self.middle(legs, 0)));
        let sided = |pair: &[Chain; 2]| {
            let [one, other] = pair.clone();
            if self.across(pair).dot(&left) > 0.0 { [one, other] } else { [other, one] }
        };
        Some(Limbs { arms: sided(arms), legs: sided(legs) })
    }

    /// The three joints of a limb. `hint` adds to the merit of a bone as the first, second or third.
    /// `trunk` is the middle of the body where the limb leaves it.
    pub fn joints(
        &self,
        limb: &[usize],
        trunk: Option<Vec3>,
        hint: impl Fn(usize, usize) -> f32,
    ) -> Option<[usize; 3]> {
        const LONGEST: usize = 16;
        let limb = &limb[..limb.len().min(LONGEST)];
        let at = |index: usize| self.bones.position(limb[index]);
        let whole: f32 = limb.windows(2).map(|pair| self.bones.distance(pair[0], pair[1])).sum();
        let merit = |[upper, middle, end]: [usize; 3]| {
            let (above, below) = (at(middle) - at(upper), at(end) - at(middle));
            let share = ((above.norm() + below.norm()) / whole).min(0.7);
            let imbalance = libm::logf(above.norm() / below.norm() / 1.1).abs();
            // Twist bones lie between the joints, and as many in each half.
            let (twists, odd_twists) = (end - upper - 2, (middle - upper).abs_diff(end - middle));
            let is_collarbone = trunk.is_some_and(|trunk| (at(upper) - trunk).norm() < 0.25 * above.norm());
            let has_fingers = self.children[limb[end]].len() > 2;
            let hints: f32 =
                [upper, middle, end].into_iter().enumerate().map(|(joint, index)| hint(joint, limb[index])).sum();
            2.0 * share - 0.5 * imbalance - 0.6 * above.angle(&below) - 0.1 * twists as f32 - 0.2 * odd_twists as f32
                + 0.5 * (f32::from(has_fingers) - f32::from(is_collarbone))
                + hints
        };
        let triples = (0..limb.len())
            .flat_map(|end| (0..end).flat_map(move |middle| (0..middle).map(move |upper| [upper, middle, end])));
        let rated = triples.map(|triple| (merit(triple), triple)).filter(|(merit, _)| merit.is_finite());
        rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, triple)| triple.map(|index| limb[index]))
    }

    /// Chains of one parent that begin with the same lengths, the longest first.
    fn pairs(&self, fewest_bones: usize) -> Vec<[Chain; 2]> {
        let mut pairs = Vec::new();
        for (parent, children) in self.children.iter().enumerate() {
            let mut chains: Vec<_> =
                children.iter().map(|&child| self.chain(child)).filter(|chain| chain.len() >= fewest_bones).collect();
            chains.sort_by(|a, b| self.reach[b[0]].total_cmp(&self.reach[a[0]]));
            chains.truncate(2 * MOST_PAIRS);
            let lengths = |chain: &Chain| {
                [(parent, chain[0]), (chain[0], chain[1]), (chain[1], nth(chain, 2))]
                    .map(|(from, to)| self.bones.distance(from, to))
            };
            for (index, one) in chains.iter().enumerate() {
                let is_twin = |other: &&Chain| {
                    let slack = 0.01 * self.reach[one[0]];
                    lengths(one).into_iter().zip(lengths(other)).all(|(a, b)| is_same_length(a + slack, b + slack))
                };
                pairs.extend(chains[..index].iter().filter(is_twin).map(|other| [one.clone(), other.clone()]));
            }
        }
        pairs.sort_by(|a, b| self.reach[b[0][0]].total_cmp(&self.reach[a[0][0]]));
        pairs.truncate(MOST_PAIRS);
        pairs
    }

    /// How like a human's two pairs are, as against skirts, plaits and wings, or none if they cannot be.
    fn likeness(&self, legs: &[Chain; 2], arms: &[Chain; 2]) -> Option<f32> {
        let tree = &self.bones.tree;
        let is_apart =
            |leg: &Chain| arms.iter().all(|arm| !tree.is_within(arm[0], leg[0]) && !tree.is_within(leg[0], arm[0]));
        let (hips, shoulders) = (self.middle(legs, 0), self.middle(arms, 0));
        let up = (shoulders - hips).try_normalize(1e-9).filter(|_| legs.iter().all(is_apart))?;
        let down_the_legs = hips - self.middle(legs, usize::MAX);
        let is_square = self.across(legs).normalize().dot(&self.across(arms).normalize()).abs() > 0.7;
        if !is_square || down_the_legs.normalize().dot(&up) < LEGS_DOWN {
            return None;
        }
        let has_fingers = arms[0].iter().skip(2).any(|&bone| self.children[bone].len() > 2);
        let is_strand =
            |pair: &[Chain; 2]| pair[0].len() > 7 && pair[0].iter().all(|&bone| self.children[bone].len() < 2);
        let arm_length = self.reach[arms[0][0]].min(2.0 * (shoulders - hips).norm());
        let size = down_the_legs.dot(&up) + arm_length + 0.25 * self.across(arms).norm();
        Some(
            size * (1.0 + 0.5 * f32::from(has_fingers)
                - 0.3 * f32::from(is_strand(arms))
                - 0.3 * f32::from(is_strand(legs))),
        )
    }

    fn left_by_name(&self, pair: &[Chain; 2]) -> Option<Vec3> {
        let side = |chain: &Chain| chain.iter().find_map(|&bone| names::side(&self.bones.names[bone]));
        match pair.each_ref().map(side) {
            [Some(0), Some(1)] => Some(self.across(pair)),
            [Some(1), Some(0)] => Some(-self.across(pair)),
            _ => None,
        }
    }

    /// Feet stick out in front. A figure that has none faces the way that glTF says.
    fn left_by_feet(&self, legs: &[Chain; 2], up: Vec3) -> Vec3 {
        let (bones, across) = (self.bones, self.across(legs));
        let ahead = across.cross(&up).normalize();
        let mut lead = 0.0;
        for leg in legs {
            let Some([_, _, ankle]) = self.joints(leg, None, |_, _| 0.0) else { continue };
            let skin = bones.skin.points(&bones.world).filter(|point| bones.tree.is_within(point.node, ankle));
            let points =
                skin.map(|point| point.position).chain(self.chain(ankle).into_iter().map(|bone| bones.position(bone)));
            let leads = points.map(|point| (point - bones.position(ankle)).dot(&ahead));
            let (heel, toe) = leads.fold((0.0_f32, 0.0_f32), |(heel, toe), lead| (heel.min(lead), toe.max(lead)));
            lead += heel + toe;
        }
        if lead.abs() < 0.02 * self.reach[legs[0][0]] {
            lead = ahead.z - 0.1 * ahead.y;
        }
        across * lead.signum()
    }

    /// Half-way between two chains' bones at one place, or their last.
    fn middle(&self, pair: &[Chain; 2], index: usize) -> Vec3 {
        pair.iter().map(|chain| self.bones.position(nth(chain, index))).sum::<Vec3>() / 2.0
    }

    /// From the second chain to the first.
    fn across(&self, pair: &[Chain; 2]) -> Vec3 {
        (0..3)
            .map(|index| self.bones.position(nth(&pair[0], index)) - self.bones.position(nth(&pair[1], index)))
            .sum::<Vec3>()
            / 3.0
    }
}

/// A chain's bone at some place, or its last.
fn nth(chain: &Chain, index: usize) -> usize {
    chain[index.min(chain.len() - 1)]
}
