//! The funnel algorithm: straightens a walk through the portals that the search has chosen.

use crate::{
    math::{Vec3, flat_direction, turn},
    sim::navigation::mesh::{Portal, Spot, Surface},
};

/// How far a path keeps off a corner where there is room, in metres. The border itself has none to spare.
const ELBOW_ROOM: f32 = 0.12;
/// A bend with ground this many metres inside it is at no corner of the border.
const PROBE: f32 = 0.05;

/// The corners between a spot and a point.
pub(super) fn corners_through(
    surface: &Surface,
    from: Spot,
    portals: &[Portal],
    to: Vec3,
) -> impl Iterator<Item = Vec3> {
    let (mut bends, mut last) = (funnel(from.point, portals, to).peekable(), from);
    let portals_before = move |spot: Spot| match surface.polygons.of(spot.face) {
        polygon if polygon == surface.polygons.of(from.face) => Some(0),
        polygon => Some(portals.iter().position(|portal| portal.to == polygon)? + 1),
    };
    std::iter::from_fn(move || {
        while let Some((bend, _)) = bends.next() {
            let (next, end) = bends.peek().map_or((to, portals.len()), |(next, end)| (next.point, *end));
            let away = |other: Vec3| flat_direction(bend.point - other).unwrap_or_default();
            let outward = flat_direction(away(last.point) + away(next)).unwrap_or_default();
            // The search may have passed a tile's corner on the wrong side.
            if surface.face_after_walk(bend, bend.point - outward * PROBE).is_some() && surface.is_straight(last, next)
            {
                continue;
            }
            let place = bend.point + outward * ELBOW_ROOM;
            // Polygons are convex, so a line through their portals needs no walk over their triangles.
            let through_portals = surface.walk_to(bend, place).filter(|&spot| {
                let is_through = |(first, middle): (usize, usize)| {
                    passes(portals.get(first..middle), last.point, place)
                        && passes(portals.get(middle..end), place, next)
                };
                portals_before(last).zip(portals_before(spot)).is_some_and(is_through)
            });
            let walked = || surface.walk_to(last, place).filter(|&spot| surface.is_straight(spot, next));
            last = through_portals.or_else(walked).unwrap_or_else(|| surface.inset(bend, 0.01));
            return Some(last.point);
        }
        None
    })
}

fn passes(portals: Option<&[Portal]>, from: Vec3, to: Vec3) -> bool {
    let is_astride =
        |&Portal { ends: [right, left], .. }: &Portal| turn(from, to, right) <= 0.0 && turn(from, to, left) >= 0.0;
    portals.is_some_and(|portals| portals.iter().all(is_astride))
}

/// The view through the portals narrows until one side crosses the other. Each bend comes with the number of portals up to it.
fn funnel(mut apex: Vec3, portals: &[Portal], to: Vec3) -> impl Iterator<Item = (Spot, usize)> {
    let is_apart = |a: Vec3, b: Vec3| (a - b).xz().norm_squared() > 1e-6;
    let (mut sides, mut index) = ([(apex, 0); 2], 0);
    std::iter::from_fn(move || {
        while index <= portals.len() {
            let ends = portals.get(index).map_or([to; 2], |portal| portal.ends);
            index += 1;
            for (side, inward) in [(0, 1.0), (1, -1.0)] {
                let (own, other) = (sides[side].0, sides[1 - side]);
                if is_apart(own, apex) && inward * turn(apex, own, ends[side]) < 0.0 {
                    continue;
                }
                if is_apart(other.0, apex) && is_apart(own, apex) && inward * turn(apex, other.0, ends[side]) > 0.0 {
                    (apex, sides, index) = (other.0, [other; 2], other.1);
                    return portals
                        .get(index - 1)
                        .map(|portal| (Spot { point: apex, face: portal.beyond[1 - side] }, index));
                }
                sides[side] = (ends[side], index);
            }
        }
        None
    })
}
