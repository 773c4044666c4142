//! Proposes a clip's notify spans from its motion.

use traceur::{
    Clip, Posed,
    clips::{Rig, Span},
    math::{Isometry, Vec3, mix},
    moves::HitBoxes,
};

const STEP: f32 = 1.0 / 60.0;
/// A blow is a limb moving at more than this share of the clip's fastest.
const BLOW: f32 = 0.55;
const SLOWEST_BLOW: f32 = 2.0;
/// Both feet this far above where they start, in metres, is a flight.
const ALOFT: f32 = 0.12;

/// Where the hands and then the feet are, left first, and the hips.
struct Sample {
    time: f32,
    limbs: [Vec3; 4],
    hips: Vec3,
}

/// The spans of a vault or mantle, and the distance, height and depth of the box that it suggests.
pub struct VaultProposal {
    pub spans: Vec<Span>,
    pub size: [f32; 3],
}

pub struct AttackProposal {
    pub spans: Vec<Span>,
    /// What strikes, if no sword does.
    pub limb: HitBoxes,
}

fn sample(rig: &Rig, clip: &Clip) -> Vec<Sample> {
    let (mut posed, steps) = (Posed::default(), (clip.length / STEP).ceil().max(2.0));
    let at = |index| {
        let time = clip.length * index as f32 / steps;
        clip.pose(time, &mut posed.pose);
        posed.locate(&rig.skeleton, &Isometry::from(clip.root(time)));
        Sample {
            time,
            limbs: [rig.arms[0], rig.arms[1], rig.legs[0], rig.legs[1]].map(|limb| posed.tip(limb)),
            hips: posed.position(rig.hips),
        }
    };
    (0..=steps as usize).map(at).collect()
}

fn span(name: &str, begin: f32, end: f32) -> Span {
    Span { name: name.to_owned(), begin, end }
}

/// The runs of neighbouring samples that pass a test, as their first and last indices.
fn runs(count: usize, holds: impl Fn(usize) -> bool) -> Vec<[usize; 2]> {
    let indices: Vec<_> = (0..count).filter(|&index| holds(index)).collect();
    indices.chunk_by(|a, b| a + 1 == *b).map(|run| [run[0], run[run.len() - 1]]).collect()
}

/// A hit window for each fast move of a limb that ends up out in front.
pub fn propose_attack(rig: &Rig, clip: &Clip) -> Result<AttackProposal, &'static str> {
    let samples = sample(rig, clip);
    let out = |index: usize, limb: usize| samples[index].limbs[limb] - samples[index].hips;
    let speed =
        |index: usize, limb| (out(index + 1, limb) - out(index, limb)).norm() / (samples[1].time - samples[0].time);
    // A foot that is near the ground is only stepping.
    let force = |index: usize, limb| {
        if out(index + 1, limb).z > 0.15 && samples[index].limbs[limb].y > 0.4 * samples[0].hips.y {
            speed(index, limb)
        } else {
            0.0
        }
    };
    let forces = (0..4).flat_map(|limb| (0..samples.len() - 1).map(move |index| (limb, index)));
    let (limb, peak) =
        forces.map(|(limb, index)| (limb, force(index, limb))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    if peak < SLOWEST_BLOW {
        return Err("No hand or foot moves fast enough in it to be a blow.");
    }
    let mut spans: Vec<Span> = Vec::new();
    for [first, last] in runs(samples.len() - 1, |index| force(index, limb) > BLOW * peak) {
        let (begin, end) = ((samples[first].time - STEP).max(STEP), (samples[last].time + 4.0 * STEP).min(clip.length));
        match spans.last_mut().filter(|before| begin - before.end < 0.1) {
            Some(before) => before.end = end,
            None => spans.push(span("Hit", begin, end)),
        }
    }
    spans.insert(0, span("WindUp", 0.0, spans[0].begin));
    Ok(AttackProposal {
        spans,
        limb: [HitBoxes::LeftFist, HitBoxes::RightFist, HitBoxes::LeftFoot, HitBoxes::RightFoot][limb],
    })
}

/// Windows around the longest time with both feet off the ground, and a span for each hand that rests in it.
pub fn propose_vault(rig: &Rig, clip: &Clip) -> Result<VaultProposal, &'static str> {
    let samples = sample(rig, clip);
    let lowest = |index: usize| samples[index].limbs[2].y.min(samples[index].limbs[3].y);
    let flights = runs(samples.len(), |index| lowest(index) > lowest(0) + ALOFT);
    let [first, last] = flights
        .into_iter()
        .max_by_key(|[first, last]| last - first)
        .filter(|[first, last]| last - first >= 8)
        .ok_or("Its feet do not leave the ground for long enough to cross anything.")?;
    let (begin, end) = (samples[first.saturating_sub(2)].time, samples[(last + 2).min(samples.len() - 1)].time);

    let rests = [0, 1].map(|hand| {
        let is_still = |index: usize| {
            (first.saturating_sub(6)..last).contains(&index)
                && (samples[index + 1].limbs[hand] - samples[index].limbs[hand]).norm() < 0.6 * STEP
        };
        runs(samples.len() - 1, is_still).into_iter().find(|[from, to]| to - from >= 3)
    });
    let planted = rests.iter().enumerate().find_map(|(hand, rest)| Some((hand, (*rest)?)));
    let near = planted
        .map_or(mix(begin, end, 0.3), |(_, [from, _])| samples[from].time)
        .clamp(begin + STEP, mix(begin, end, 0.6));
    let far = mix(near, end, 0.55);
    let mut spans = vec![
        span("VaultStart", 0.0, near),
        span("Vaulting", near, far),
        span("VaultLand", far, end),
        span("Flying", begin, end),
    ];
    for (name, rest) in ["LeftHand", "RightHand"].into_iter().zip(rests) {
        spans.extend(rest.map(|[from, to]| span(name, samples[from].time, samples[to + 1].time)));
    }
    let apex = (first..=last).max_by(|&a, &b| lowest(a).total_cmp(&lowest(b))).unwrap_or(first);
    let edge = planted
        .map_or(Vec3::new(0.0, lowest(apex) - lowest(0) - 0.1, samples[apex].hips.z - 0.15), |(hand, [from, _])| {
            samples[from].limbs[hand] - Vec3::new(0.0, 0.02, 0.12)
        });
    Ok(VaultProposal { spans, size: [edge.z.max(0.0), edge.y.max(0.0), 0.3] })
}
