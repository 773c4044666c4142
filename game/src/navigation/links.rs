//! Generates links along a surface's borders.

use super::{Link, LinkKind, NavmeshBake, Surface, geometry::is_static, rehearse, surface::Spot, walks::walk};
use crate::{
    action::vault::{Stance, VaultAssets, probe},
    character::Motor,
    math::{DOWN, UP, Vec3, flat, flat_direction, left_of, yaw_of},
    world::{Capsule, Solids},
};

/// The step at which the ground is felt for edges.
const FEELER: f32 = 0.05;
/// A link must save at least this much walking.
const WORTHWHILE: f32 = 3.0;

/// The search for links, done a little at a time so that an editor stays responsive.
pub struct LinkSurvey {
    /// The surface, less any part that is inside a solid.
    pub surface: Surface,
    /// The links found so far.
    pub links: Vec<Link>,
    settings: NavmeshBake,

    /// Points of the border, each with the direction out.
    candidates: Vec<(Vec3, Vec3)>,
    tried: usize,
}

/// One try at a link.
struct Trial<'a> {
    survey: &'a LinkSurvey,
    solids: Solids<'a>,
    motor: &'a Motor,
    from: Spot,
    start: Vec3,
    outward: Vec3,
}

impl LinkSurvey {
    /// A bake sees only faces, so it finds a floor inside every tall box. Those are dropped here.
    pub fn begin(triangles: Vec<[Vec3; 3]>, solids: Solids, settings: &NavmeshBake) -> Self {
        let solids = solids.for_navmesh();
        let is_open =
            |[a, b, c]: &[Vec3; 3]| solids.overlap(Capsule::sphere(a + (b - a + (c - a)) / 3.0 + UP, 0.01)).is_none();
        let surface = Surface::new(triangles.into_iter().filter(is_open));
        let mut candidates = Vec::new();
        for ([from, to], _) in surface.edges().filter(|(_, is_border)| *is_border) {
            let Some(along) = flat_direction(to - from).filter(|_| flat(to - from).norm() > 0.25) else { continue };
            let count = (flat(to - from).norm() / *settings.link_spacing).round().clamp(1.0, 1000.0);
            candidates
                .extend((0..count as u32).map(|index| (from.lerp(&to, (index as f32 + 0.5) / count), -left_of(along))));
        }
        Self { surface, links: Vec::new(), settings: settings.clone(), candidates, tried: 0 }
    }

    /// Works for as long as `keep_going` says, and returns whether the survey is complete.
    pub fn advance(
        &mut self,
        solids: Solids,
        motor: &Motor,
        kit: Option<&VaultAssets>,
        mut keep_going: impl FnMut() -> bool,
    ) -> bool {
        let solids = solids.for_navmesh();
        while let Some(&(border, outward)) = self.candidates.get(self.tried) {
            if !keep_going() {
                return false;
            }
            self.tried += 1;
            let crowds = |link: &Link| {
                (link.start - border).norm() < 0.55 * *self.settings.link_spacing
                    && link.direction().dot(&outward) > 0.8
            };
            let Some(from) = self.surface.under(border - outward * 0.1).filter(|_| !self.links.iter().any(crowds))
            else {
                continue;
            };
            let Some(start) = ground(solids, from.point) else { continue };
            let trial = Trial { survey: self, solids, motor, from, start, outward };
            // A vault that works but saves nothing means that a jump would not either.
            // A ledge gets its jump beside its mantle, for those who cannot mantle.
            let probed = kit.and_then(|kit| trial.vault(kit));
            let leap = probed.is_none_or(|(link, _)| link.kind == LinkKind::Mantle).then(|| trial.leap()).flatten();
            let works = |(link, to): &(Link, Spot)| {
                trial.is_worthwhile(link, *to) && rehearse(solids, motor, kit, *link).is_some()
            };
            let found = [probed, leap].map(|found| found.filter(works));
            self.links.extend(found.into_iter().flatten().map(|(link, _)| link));
        }
        true
    }

    /// The share that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.tried as f32 / self.candidates.len().max(1) as f32
    }
}

/// The navmesh only approximates the ground's height.
fn ground(solids: Solids, point: Vec3) -> Option<Vec3> {
    solids
        .ray(point + UP * 0.6, DOWN, 1.2)
        .filter(|hit| hit.depth.is_none() && is_static(solids.graph, hit.collider))
        .map(|hit| hit.point)
}

/// How far the ground goes on in a direction before it drops away or meets a wall, and whether it drops.
pub(super) fn distance_to_edge(solids: Solids, motor: &Motor, from: Vec3, direction: Vec3, reach: f32) -> (f32, bool) {
    let step = *motor.step_height + 0.01;
    let wall = solids.ray(from + UP * step, direction, reach).map_or(reach, |hit| hit.distance);
    let mut distances = (1..=(wall / FEELER) as u32).map(|index| index as f32 * FEELER);
    let brink =
        distances.find(|&distance| solids.ray(from + direction * distance + UP * step, DOWN, 2.0 * step).is_none());
    brink.map_or((wall, false), |brink| (brink, true))
}

/// A jump takes off just short of a brink, but at once before a wall.
pub(super) fn run_up((edge, drops): (f32, bool)) -> f32 {
    if drops { (edge - 0.15).max(0.0) } else { 0.0 }
}

impl Trial<'_> {
    fn vault(&self, kit: &VaultAssets) -> Option<(Link, Spot)> {
        let stance =
            Stance { feet: self.motor.resting_place(self.solids, self.start), yaw: yaw_of(self.outward), speed: 0.0 };
        let plan = probe(self.solids, self.motor, kit, stance)
            .plan
            .filter(|plan| is_static(self.solids.graph, plan.obstacle))?;
        let end = plan.targets.land;
        Some((
            Link { kind: LinkKind::of(plan.kind()), start: self.start, end, run_up: 0.0 },
            self.survey.surface.under(end)?,
        ))
    }

    fn leap(&self) -> Option<(Link, Spot)> {
        let (motor, settings, surface) = (self.motor, &self.survey.settings, &self.survey.surface);
        let margin = *motor.radius + 3.0 * *settings.cell_size + 0.2;
        let reach = *settings.max_gap + 2.0 * margin;
        let clear = self
            .solids
            .ray(self.start + UP * (*motor.jump_height + 0.3), self.outward, reach)
            .map_or(reach, |hit| hit.distance);
        let heights = [*settings.max_drop + 0.2, *motor.jump_height];
        let across = |distance: f32| surface.locate(self.start + self.outward * distance, 0.01, heights);
        let distances = (0..).map(|index| 0.6 + 0.15 * index as f32).take_while(|&distance| distance < clear);
        // Ground that can be seen from above is tried; a floor under the start is no landing.
        let is_exposed = |spot: &Spot| {
            self.solids
                .between(
                    Vec3::new(spot.point.x, self.start.y.max(spot.point.y) + 1.0, spot.point.z),
                    spot.point + UP * 0.5,
                )
                .is_none()
        };
        let mut landings = distances.filter_map(|distance| Some((distance, across(distance).filter(is_exposed)?)));
        let (distance, first) = landings.next()?;
        let to = across(distance + 0.4).filter(|further| surface.is_straight(first, further.point)).unwrap_or(first);
        let end = ground(self.solids, to.point)?;
        let span = flat(end - self.start).norm();
        let (near, far) = (
            distance_to_edge(self.solids, motor, self.start, self.outward, span),
            distance_to_edge(self.solids, motor, end, -self.outward, span),
        );
        let (gap, descent) = (span - near.0 - far.0, self.start.y - end.y);
        let is_drop = near.1 && descent > *motor.step_height && gap < 2.0 * FEELER;
        let link = Link {
            kind: if is_drop { LinkKind::Drop } else { LinkKind::Jump },
            start: self.start,
            end,
            run_up: run_up(near),
        };
        (gap <= *settings.max_gap + 0.02 && descent <= *settings.max_drop + 0.02).then_some((link, to))
    }

    fn is_worthwhile(&self, link: &Link, to: Spot) -> bool {
        walk(&self.survey.surface, self.from, to, || (link.end - link.start).norm() + WORTHWHILE).is_none()
    }
}
