//! Pulls a walk taut through the gates that the search has chosen.

use super::{
    Surface,
    sheet::Gate,
    surface::{Spot, turn},
};
use crate::math::{Vec3, flat_direction};

/// How far a path keeps off a corner where there is room, in metres. The border itself has none to spare.
const ELBOW_ROOM: f32 = 0.12;

/// The corners between a spot and a point.
pub(super) fn corners_through(
    surface: &Surface,
    from: Spot,
    gates: &[Gate],
    to: Vec3,
) -> impl Iterator<Item = Vec3> + use<> {
    let (bends, mut last, mut corners) = (funnel(from.point, gates, to), from, Vec::new());
    for (index, &bend) in bends.iter().enumerate() {
        let next = bends.get(index + 1).map_or(to, |next| next.point);
        // The search may have passed a tile's corner on the wrong side.
        if !surface.is_straight(last, next) {
            let away = |other: Vec3| flat_direction(bend.point - other).unwrap_or_default();
            let outward = flat_direction(away(last.point) + away(next)).unwrap_or_default();
            let inside = surface.inset(bend, 0.01);
            let roomy = surface.walk_to(last, bend.point + outward * ELBOW_ROOM);
            last = roomy.filter(|&spot| surface.is_straight(spot, next)).unwrap_or(inside);
            corners.push(last.point);
        }
    }
    corners.into_iter()
}

/// The view through the gates narrows until one side crosses the other.
fn funnel(mut apex: Vec3, gates: &[Gate], to: Vec3) -> Vec<Spot> {
    let is_apart = |a: Vec3, b: Vec3| (a - b).xz().norm_squared() > 1e-6;
    let (mut corners, mut sides, mut index) = (Vec::new(), [(apex, 0); 2], 0);
    'gates: while index <= gates.len() {
        let ends = gates.get(index).map_or([to; 2], |gate| gate.ends);
        index += 1;
        for (side, inward) in [(0, 1.0), (1, -1.0)] {
            let (own, other) = (sides[side].0, sides[1 - side]);
            if is_apart(own, apex) && inward * turn(apex, own, ends[side]) < 0.0 {
                continue;
            }
            if is_apart(other.0, apex) && is_apart(own, apex) && inward * turn(apex, other.0, ends[side]) > 0.0 {
                (apex, sides, index) = (other.0, [other; 2], other.1);
                corners.extend(gates.get(index - 1).map(|gate| Spot { point: apex, face: gate.to }));
                continue 'gates;
            }
            sides[side] = (ends[side], index);
        }
    }
    corners
}
