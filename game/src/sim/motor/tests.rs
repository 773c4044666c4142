//! The motor on levels of boxes, with no engine.

use super::{Body, Drive, Mode, Motor, Surroundings};
use crate::{
    math::Vec3,
    sim::collision::{Boxes, Neighbour},
};

const DT: f32 = 1.0 / 60.0;

/// Where a body is after each step of running along +Z from the origin.
fn run(level: &Boxes, seconds: f32) -> Vec<Body> {
    let (colliders, motor, mut body) = (level.colliders(), Motor::default(), Body::at(Vec3::zeros(), 0.0));
    let drive = Drive::new(Vec3::z() * *motor.run_speed, None);
    let steps = (0..(seconds / DT).round() as usize).map(|_| {
        body.step(Surroundings::new(&motor, colliders.solids()), drive, DT);
        body
    });
    steps.collect()
}

fn end_of(level: &Boxes, seconds: f32) -> Body {
    *run(level, seconds).last().unwrap()
}

#[test]
fn it_takes_a_step_and_is_stopped_by_anything_higher() {
    let motor = Motor::default();
    let kerb = |height: f32| end_of(&Boxes::flat().slab([-5.0, 0.0, 2.0], [5.0, height, 9.0]), 1.5).position;
    let (low, high) = (kerb(*motor.step_height - 0.01), kerb(*motor.step_height + 0.05));
    assert!(low.z > 5.0, "{low:?}");
    assert!((low.y - (*motor.step_height - 0.01)).abs() < 0.005, "{low:?}");
    assert!(high.z < 2.0 - 0.9 * *motor.radius && high.y < 0.005, "{high:?}");
}

#[test]
fn a_wall_that_leans_a_little_neither_lifts_it_nor_lets_it_in() {
    for degrees in [-3.0, 0.0, 3.0] {
        let bodies = run(&Boxes::flat().leaning([-5.0, -2.0, 2.0], [5.0, 4.0, 3.0], degrees), 3.0);
        assert!(bodies.iter().all(|body| body.mode == Mode::Walking && body.position.y.abs() < 0.005), "{degrees}°");
        let end = bodies.last().unwrap().position;
        assert!((1.55..1.72).contains(&end.z), "{degrees}°: {end:?}");
    }
}

#[test]
fn it_walks_up_a_ramp_and_not_up_a_cliff() {
    let height_on =
        |degrees: f32| end_of(&Boxes::flat().leaning([-5.0, -0.2, -3.0], [5.0, 0.0, 9.0], -degrees), 1.5).position.y;
    assert!(height_on(30.0) > 1.0);
    assert!(height_on(65.0) < 0.4);
}

#[test]
fn it_crosses_a_slot_in_the_floor_and_falls_off_the_end() {
    let level = Boxes::default().slab([-5.0, -1.0, -1.0], [5.0, 0.0, 2.0]).slab([-5.0, -1.0, 2.1], [5.0, 0.0, 5.0]);
    let bodies = run(&level, 2.0);
    let fall = bodies.iter().find(|body| body.mode == Mode::Falling).unwrap();
    assert!(fall.position.z > 5.0, "{fall:?}");
    assert!(fall.may_jump_late(&Motor::default()));
    assert!(!bodies.last().unwrap().may_jump_late(&Motor::default()));
}

#[test]
fn a_jump_is_as_high_as_its_setting_at_any_length_of_step() {
    let (colliders, motor) = (Boxes::flat().colliders(), Motor::default());
    let around = Surroundings::new(&motor, colliders.solids());
    for dt in [1.0 / 20.0, DT, 1.0 / 1000.0] {
        let (mut body, mut peak) = (Body::at(Vec3::zeros(), 0.0), 0.0_f32);
        body.jump(around);
        while body.mode == Mode::Falling {
            body.step(around, Drive::default(), dt);
            peak = peak.max(body.position.y);
        }
        assert!((peak - *motor.jump_height).abs() < 0.01, "{peak} m with steps of {dt} s");
    }
}

#[test]
fn one_that_is_put_in_a_wall_leaves_it_by_the_nearest_side() {
    let (colliders, motor) = (Boxes::flat().slab([-5.0, 0.0, -0.2], [5.0, 5.0, 2.0]).colliders(), Motor::default());
    let mut body = Body::at(Vec3::zeros(), 0.0);
    for _ in 0..60 {
        body.step(Surroundings::new(&motor, colliders.solids()), Drive::default(), DT);
    }
    assert!((-0.7..-0.49).contains(&body.position.z), "{body:?}");
    assert!(body.is_standing());
}

#[test]
fn it_slides_off_a_head_whatever_velocity_it_has_from_a_lift() {
    let (colliders, motor) = (Boxes::flat().colliders(), Motor::default());
    let below = [Neighbour::landing(Vec3::zeros(), *motor.radius, *motor.height, 0)];
    let around = Surroundings { neighbours: &below, ..Surroundings::new(&motor, colliders.solids()) };
    for rise in [0.0, 1.0, 2.0, 5.0, -2.0] {
        let mut body = Body::at(Vec3::new(0.05, 2.2, 0.0), 0.0);
        (body.mode, body.carried) = (Mode::Falling, Vec3::y() * rise);
        for _ in 0..200 {
            body.ride(around.solids, DT);
            body.step(around, Drive::default(), DT);
            assert!(around.overlap_with(&below[0], body.position) < 0.06, "{rise} m/s: {body:?}");
        }
        assert!(body.is_standing() && body.position.x > 0.55, "{rise} m/s: {body:?}");
    }
}

#[test]
fn one_whose_flight_ends_under_a_roof_stays_low_and_drops() {
    let (colliders, motor) = (Boxes::flat().slab([-5.0, 2.0, -5.0], [5.0, 2.2, 5.0]).colliders(), Motor::default());
    let around = Surroundings::new(&motor, colliders.solids());
    for height in [0.4, 0.7, 1.0] {
        let mut body = Body::at(Vec3::y() * height, 0.0);
        body.release(Vec3::zeros());
        for _ in 0..40 {
            body.step(around, Drive::default(), DT);
            assert!(body.position.y + body.height(&motor) < 2.0, "from {height} m: {body:?}");
        }
        assert!(body.is_standing() && body.resize(around, *motor.height));
    }
}

#[test]
fn one_whose_nearest_way_out_of_a_solid_stays_barred_presses_for_another() {
    let (colliders, motor) = (Boxes::flat().slab([-0.5, 0.0, -0.5], [0.5, 9.0, 0.5]).colliders(), Motor::default());
    let ring = (0..8u8).map(|eighth| crate::math::forward(f32::from(eighth) * std::f32::consts::FRAC_PI_4) * 0.9);
    let ring = Vec::from_iter(ring.map(|place| Neighbour::landing(place, 0.3, 1.8, 0)));
    let around = Surroundings { neighbours: &ring, ..Surroundings::new(&motor, colliders.solids()) };
    let mut body = Body::at(Vec3::z() * 0.3, 0.0);
    let strides = Vec::from_iter((0..60).filter_map(|_| {
        body.step(around, Drive::default(), DT);
        body.barred_stride.try_normalize(1e-6)
    }));
    assert!(strides.iter().any(|stride| stride.dot(&strides[0]) < 0.5), "{strides:?}");
}
