//! The crouch, the slide, the crawl and the roll. The first keeps the head under 1.2 m, and the next two under 0.9 m.

use super::{
    Clip, between,
    figure::{Control, Figure},
    gaits::{crouch_walk, held_then_moved},
};
use crate::{
    curve::through,
    mannequin::bones::{
        HIPS,
        Side::{self, Left, Right},
    },
};
use std::f32::consts::TAU;
use traceur::math::{Isometry, Quat, Vec3};

pub fn clips() -> [Clip; 5] {
    [crouch(), crouch_walk(), slide(), crawl(), roll()]
}

#[rustfmt::skip]
fn crouched() -> Figure {
    Figure::standing().track(0.15, 15.0).hips(0.52, -0.2).lean(36.0, 18.0).twist(-10.0, 8.0).look(10.0).fingers(42.0)
        .foot(Left, 0.0, 0.08, 0.0).foot(Right, 0.0, -0.28, 28.0).arm(Left, 46.0, 16.0, 66.0).arm(Right, 24.0, 20.0, 70.0)
}

/// It breathes, and keeps a look-out.
fn crouch() -> Clip {
    const LENGTH: f32 = 6.0;
    let figure = |time: f32| {
        let wave = |cycles: f32, delay: f32| libm::sinf(TAU * cycles * (time - delay) / LENGTH);
        crouched()
            .hips(0.52 + 0.006 * wave(2.0, 0.0), -0.2)
            .sway(0.018 * wave(1.0, 0.0))
            .lean(36.0, 18.0 - 2.2 * wave(2.0, 0.1))
            .arm(Left, 46.0 - 2.0 * wave(2.0, 0.3), 16.0, 66.0 + 3.0 * wave(2.0, 0.5))
            .glance(14.0 * libm::tanhf(1.8 * wave(1.0, 0.4)))
    };
    Clip::sampled("crouch", LENGTH, figure).looping()
}

/// The right leg shoots out, the left hand trails on the ground, and it comes up over the left foot.
#[rustfmt::skip]
fn slide() -> Clip {
    let base = Figure::standing().fingers(20.0).track(0.11, 6.0).set(Control::Palm, Left, [0.42, 0.0, -0.16]);
    let down = base.hips(0.19, 0.18).lean(-58.0, 22.0).look(-4.0).tilt(-22.0, 10.0).twist(14.0, -6.0).plant(Left, 1.0).arm(Left, -36.0, 34.0, 30.0).arm(Right, 22.0, 30.0, 64.0)
        .kick(Right, [-0.06, 0.01, 0.95], -52.0).kick(Left, [0.1, 0.0, 0.56], -8.0);
    Clip::keyed("slide", &[
        (0.0, base.hips(0.6, 0.0).lean(-10.0, 22.0).look(8.0).arm(Left, -30.0, 34.0, 40.0).arm(Right, 40.0, 24.0, 70.0).foot(Right, 0.02, 0.6, -26.0).foot(Left, 0.0, 0.1, 20.0)),
        (0.15, down.hips(0.21, 0.16).lean(-50.0, 24.0).plant(Left, 0.8)),
        (0.28, down.hips(0.17, 0.2).lean(-62.0, 20.0).arm(Right, 14.0, 38.0, 56.0)),
        (0.7, down.lean(-52.0, 26.0).look(2.0).arm(Right, 30.0, 26.0, 72.0)),
        (0.86, base.hips(0.27, -0.06).lean(6.0, 44.0).look(16.0).tilt(-10.0, 4.0).plant(Left, 0.3).arm(Left, 0.0, 30.0, 30.0).arm(Right, 66.0, 18.0, 60.0)
            .foot(Right, 0.0, 0.52, -20.0).foot(Left, 0.0, 0.08, 10.0)),
        (1.0, crouched().hips(0.4, -0.22).lean(42.0, 30.0).look(22.0).foot(Right, 0.0, 0.16, 0.0).foot(Left, 0.0, -0.38, 44.0).arm(Left, 70.0, 16.0, 70.0).arm(Right, 30.0, 18.0, 70.0)),
    ])
    .with_spans(&[("Sliding", 0.0, 0.7)])
}

/// On hands and toes, with the knees just off the ground. Each hand goes with the other side's foot.
fn crawl() -> Clip {
    const STRIDE: f32 = 0.8;
    let figure = |time: f32| {
        let (phase, wave) = (time / 0.8, |delay: f32| libm::cosf(TAU * (time / 0.8 - delay)));
        let figure = Figure::standing()
            .track(0.15, 12.0)
            .hips(0.47 + 0.01 * libm::cosf(2.0 * TAU * phase), -0.34)
            .lean(84.0, -2.0);
        let figure = figure.look(26.0).sway(0.02 * wave(0.25)).tilt(-7.0 * wave(0.0), 12.0 * wave(0.0)).planted(1.0);
        let figure = figure.arms(84.0, 12.0, 30.0).ahead(STRIDE * phase);
        [(Left, 0.0), (Right, 0.5)].into_iter().fold(figure, |figure, (side, holds_from): (Side, f32)| {
            let (ahead, lift) = held_then_moved(phase, holds_from, 0.56, STRIDE);
            let figure = figure.set(Control::Palm, side, [0.21 * side.sign(), 0.08 * lift, ahead + 0.24]);
            figure.foot(side.other(), 0.05 * lift, ahead - 0.78, 70.0)
        })
    };
    Clip::sampled("crawl", 0.8, figure).looping()
}

/// It dives, tucks, goes over its right shoulder and comes up running. The body is keyed upright, and then turned.
#[rustfmt::skip]
fn roll() -> Clip {
    const TRAVEL: [(f32, f32); 5] = [(0.0, 0.0), (0.15, 0.87), (0.3, 1.73), (0.45, 2.48), (0.6, 3.0)];
    const TURN: [(f32, f32); 7] = [(0.0, 0.0), (0.13, 8.0), (0.23, 70.0), (0.32, 170.0), (0.42, 280.0), (0.52, 350.0), (0.6, 360.0)];
    const LIFT: [(f32, f32); 6] = [(0.0, 0.0), (0.13, 0.08), (0.23, 0.17), (0.33, 0.05), (0.44, 0.03), (0.53, 0.0)];
    let tuck = Figure::standing().track(0.12, 14.0).hips(0.34, -0.2).lean(30.0, 62.0).look(128.0).twist(0.0, 16.0).glance(14.0).fingers(40.0)
        .foot(Left, 0.04, 0.0, 24.0).foot(Right, 0.02, -0.14, 44.0).arm(Left, 62.0, 22.0, 100.0).arm(Right, 84.0, 8.0, 92.0);
    let keys = [
        (0.0, crouched().hips(0.56, -0.16).lean(46.0, 24.0).look(36.0).arms(96.0, 14.0, 50.0).foot(Right, 0.0, -0.5, 40.0)),
        (0.13, tuck.hips(0.5, -0.22).lean(50.0, 38.0).look(76.0).arms(126.0, 12.0, 50.0).foot(Left, 0.0, -0.5, 60.0).foot(Right, 0.02, -0.74, 80.0)),
        (0.25, tuck.foot(Left, -0.06, -0.2, 50.0).foot(Right, -0.1, -0.4, 70.0)),
        (0.38, tuck),
        (0.5, tuck.hips(0.36, -0.2).lean(24.0, 48.0).look(56.0).twist(0.0, 4.0).foot(Left, 0.0, 0.16, 0.0).foot(Right, 0.02, -0.1, 36.0).arms(58.0, 24.0, 70.0)),
        (0.6, crouched().hips(0.58, -0.14).lean(38.0, 20.0).look(18.0).foot(Left, 0.0, -0.24, 26.0).foot(Right, 0.1, 0.06, 14.0).arm(Left, 66.0, 16.0, 80.0).arm(Right, 10.0, 20.0, 70.0)),
    ];
    let mut clip = Clip::sampled("roll", 0.6, |time| between(&keys, time).ahead(through(&TRAVEL, time)));
    for index in 0..clip.poses.len() {
        let (time, middle) = (clip.time_of(index), Vec3::new(0.0, 0.34, 0.04));
        let turn = Quat::from_scaled_axis(Vec3::x() * through(&TURN, time).to_radians());
        let hips = &mut clip.poses[index][HIPS];
        *hips = Isometry::from_parts((middle + Vec3::y() * through(&LIFT, time)).into(), turn) * Isometry::from(-middle) * *hips;
    }
    clip.with_spans(&[("Evade", 0.05, 0.45)])
}
