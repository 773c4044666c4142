//! The search for a route on levels of boxes, with no engine.

use super::{Route, path_length};
use crate::{
    math::Vec3,
    sim::{
        collision::{Boxes, Resting},
        navigation::links::{LinkKinds, Markers},
        step::{Layout, NavmeshPlan},
    },
};

fn route(level: &Boxes, from: [f32; 3], to: [f32; 3], kinds: &LinkKinds) -> Route {
    let (colliders, plan) = (level.colliders(), NavmeshPlan::default());
    let layout = Layout::of(colliders.solids(), &mut Resting::default(), Markers::default(), &[]);
    let (size, profile) = plan.anyone();
    plan.source(&layout, size, profile).bake(&|_| true).unwrap().route(from.into(), to.into(), kinds)
}

#[test]
fn a_route_over_open_ground_is_one_straight_line() {
    let route = route(&Boxes::flat(), [-8.0, 0.0, -7.0], [6.0, 0.0, 8.0], &LinkKinds::default());
    assert!(route.complete);
    assert_eq!(route.steps.len(), 1);
}

#[test]
fn a_route_goes_round_the_nearer_end_of_a_wall_and_close_to_it() {
    let (level, from) = (Boxes::flat().slab([-7.0, 0.0, -0.1], [3.0, 4.0, 0.1]), [0.0, 0.0, -4.0]);
    let route = route(&level, from, [0.0, 0.0, 4.0], &LinkKinds::default());
    let length = path_length(from.into(), route.points());
    assert!(route.complete);
    // A point would need 10 m.
    assert!((10.2..11.2).contains(&length), "{length} m");
}

#[test]
fn a_route_to_a_closed_room_ends_at_its_wall() {
    let level = Boxes::flat().slab([-10.0, 0.0, 2.0], [10.0, 4.0, 2.2]);
    let route = route(&level, [0.0, 0.0, -4.0], [0.0, 0.0, 6.0], &LinkKinds::default());
    let end = route.points().last().unwrap();
    assert!(!route.complete);
    assert!((end - Vec3::new(0.0, 0.0, 1.6)).norm() < 0.3, "{end:?}");
}

#[test]
fn a_gap_is_crossed_only_by_one_who_may_jump() {
    let level = Boxes::default().slab([-4.0, -1.0, -6.0], [4.0, 0.0, 0.0]).slab([-4.0, -1.0, 1.5], [4.0, 0.0, 6.0]);
    let mut kinds = LinkKinds::default();
    let jumping = route(&level, [0.0, 0.0, -4.0], [0.0, 0.0, 4.0], &kinds);
    assert!(jumping.complete);
    assert_eq!(Vec::from_iter(jumping.links().map(|link| link.action)), ["jump"]);
    *kinds.jump = false;
    assert!(!route(&level, [0.0, 0.0, -4.0], [0.0, 0.0, 4.0], &kinds).complete);
}
