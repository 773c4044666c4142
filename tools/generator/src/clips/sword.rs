//! The summon and the sword attacks. Each wind-up holds a silhouette of its own before it strikes.

use super::{Clip, figure::Figure};
use crate::mannequin::bones::Side::{Left, Right};

pub fn clips() -> [Clip; 7] {
    [breathing_guard(), summon(), slash(), cleave(), combo(), thrust(), leap()]
}

/// Knees bent and the left foot forward.
pub fn fighting_stance() -> Figure {
    let figure = Figure::standing().hips(0.9, 0.0).lean(8.0, 4.0).twist(-18.0, 8.0).look(4.0);
    figure.track(0.15, 12.0).foot(Left, 0.0, 0.22, 0.0).foot(Right, 0.0, -0.24, 12.0).fingers(95.0)
}

fn guard() -> Figure {
    fighting_stance().wrist(Left, [0.27, 1.06, 0.28]).sword([-0.28, 1.02, 0.24], 8.0, 36.0)
}

fn breathing_guard() -> Clip {
    let low =
        guard().hips(0.88, 0.01).lean(9.0, 6.0).wrist(Left, [0.27, 1.03, 0.3]).sword([-0.28, 0.99, 0.26], 12.0, 32.0);
    Clip::keyed("sword_guard", &[(0.0, guard()), (0.3, guard()), (1.0, low), (1.7, guard())]).looping()
}

/// It gathers itself low, throws the hand to the sky for the blade to grow, and brings it down.
#[rustfmt::skip]
fn summon() -> Clip {
    let high = guard().hips(0.94, 0.02).lean(-2.0, -12.0).twist(4.0, 12.0).tilt(0.0, -8.0).look(-32.0).wrist(Left, [0.42, 1.0, -0.1]);
    Clip::keyed("summon", &[
        (0.0, guard().hips(0.93, 0.0).lean(4.0, 0.0).wrist(Left, [0.27, 0.92, 0.05]).sword([-0.27, 0.92, 0.02], 0.0, -15.0)),
        (0.28, guard().hips(0.76, -0.04).lean(24.0, 20.0).twist(-6.0, 22.0).look(34.0).wrist(Left, [0.3, 0.8, 0.2]).sword([-0.06, 0.82, 0.42], 50.0, 0.0)),
        (0.5, high.sword([-0.25, 1.93, 0.16], 0.0, 82.0)),
        (0.9, high.hips(0.945, 0.02).lean(-3.0, -14.0).sword([-0.25, 1.95, 0.12], 0.0, 90.0)),
        (1.08, guard().hips(0.83, 0.02).lean(14.0, 10.0).wrist(Left, [0.34, 1.0, 0.16]).sword([-0.34, 0.96, 0.34], -12.0, 4.0)),
        (1.35, guard()),
    ]).with_spans(&[("Summon", 0.48, 0.82)])
}

/// The blade drawn far back to the right.
fn coiled_right() -> Figure {
    guard().hips(0.86, -0.05).lean(4.0, 0.0).twist(-38.0, -30.0).wrist(Left, [0.05, 1.26, 0.42]).sword(
        [-0.4, 1.36, -0.36],
        -140.0,
        26.0,
    )
}

/// A level cut from right to left, which passes straight ahead at `time`.
#[rustfmt::skip]
fn cut_left(time: f32) -> [(f32, Figure); 3] {
    let base = guard().hips(0.84, 0.06).lean(12.0, 6.0);
    [
        (time - 0.06, base.twist(-16.0, -10.0).wrist(Left, [0.3, 1.18, 0.25]).sword([-0.55, 1.28, 0.3], -72.0, 8.0)),
        (time, base.twist(8.0, 14.0).wrist(Left, [0.42, 1.08, -0.02]).sword([-0.1, 1.2, 0.7], 0.0, 0.0).foot(Right, 0.0, -0.24, 35.0)),
        (time + 0.08, base.twist(22.0, 32.0).wrist(Left, [0.34, 1.0, -0.26]).sword([0.3, 1.12, 0.52], 78.0, -6.0).foot(Right, 0.0, -0.24, 42.0)),
    ]
}

fn coiled_left() -> Figure {
    let figure = guard().hips(0.83, 0.05).lean(14.0, 8.0).twist(26.0, 40.0).foot(Right, 0.0, -0.24, 42.0);
    figure.wrist(Left, [0.28, 0.98, -0.32]).sword([0.4, 1.12, 0.34], 122.0, -4.0)
}

/// Both hands above the head, with the blade down the back.
fn overhead() -> Figure {
    let figure = guard().hips(0.95, -0.05).lean(-4.0, -14.0).twist(-8.0, 0.0).look(-4.0);
    figure.wrist(Left, [0.05, 1.84, 0.04]).sword([-0.08, 1.88, -0.04], 0.0, 142.0)
}

/// A cut straight down, which is level at `time`, and the stoop after it.
#[rustfmt::skip]
fn cut_down(time: f32) -> [(f32, Figure); 4] {
    let base = guard().twist(-4.0, 4.0).foot(Right, 0.0, -0.24, 38.0);
    [
        (time - 0.07, base.hips(0.92, 0.03).lean(8.0, 0.0).wrist(Left, [0.05, 1.68, 0.38]).sword([-0.05, 1.74, 0.42], 0.0, 72.0)),
        (time, base.hips(0.82, 0.08).lean(18.0, 12.0).wrist(Left, [0.05, 1.18, 0.62]).sword([-0.03, 1.22, 0.72], 0.0, 6.0)),
        (time + 0.08, base.hips(0.72, 0.06).lean(30.0, 22.0).look(24.0).wrist(Left, [0.05, 0.72, 0.55]).sword([-0.03, 0.68, 0.62], 0.0, -28.0)),
        (time + 0.3, base.hips(0.73, 0.05).lean(30.0, 24.0).look(20.0).wrist(Left, [0.06, 0.7, 0.5]).sword([-0.04, 0.66, 0.58], 0.0, -30.0)),
    ]
}

fn slash() -> Clip {
    let held = coiled_right().sword([-0.37, 1.39, -0.4], -152.0, 22.0);
    let keys = [
        &[(0.0, guard()), (0.32, coiled_right()), (0.56, held)][..],
        &cut_left(0.72),
        &[(0.98, coiled_left()), (1.45, guard())],
    ];
    Clip::attack("slash", &keys.concat(), &[[0.3, 0.64, 0.45]], &[[0.66, 0.8]])
}

fn cleave() -> Clip {
    let dip = guard().hips(0.84, -0.03).wrist(Left, [0.06, 1.2, 0.32]).sword([-0.1, 1.26, 0.32], 0.0, 68.0);
    let held = overhead().lean(-6.0, -18.0).sword([-0.08, 1.87, -0.1], 0.0, 160.0);
    let keys =
        [&[(0.0, guard()), (0.18, dip), (0.46, overhead()), (0.72, held)][..], &cut_down(0.88), &[(1.7, guard())]];
    Clip::attack("cleave", &keys.concat(), &[[0.46, 0.8, 0.45]], &[[0.82, 0.95]])
}

/// A cut to the left, a backhand, and a cut down.
#[rustfmt::skip]
fn combo() -> Clip {
    let base = guard().hips(0.85, 0.05).lean(10.0, 6.0);
    let low = coiled_right().hips(0.76, -0.06).lean(18.0, 8.0);
    let backhand = [
        (0.92, coiled_left()),
        (1.06, coiled_left().sword([0.36, 1.18, 0.3], 132.0, 4.0)),
        (1.14, base.twist(14.0, 22.0).wrist(Left, [0.38, 1.02, -0.15]).sword([0.2, 1.2, 0.58], 62.0, 2.0)),
        (1.2, base.twist(-2.0, 4.0).wrist(Left, [0.38, 1.05, 0.05]).sword([-0.16, 1.24, 0.68], -4.0, 4.0)),
        (1.29, base.twist(-24.0, -16.0).wrist(Left, [0.2, 1.2, 0.36]).sword([-0.62, 1.38, 0.16], -84.0, 22.0)),
        (1.44, overhead().twist(-20.0, -12.0).wrist(Left, [0.1, 1.55, 0.3]).sword([-0.4, 1.76, -0.08], -60.0, 95.0)),
        (1.62, overhead()),
    ];
    let opening = [(0.0, guard()), (0.3, low.sword([-0.42, 1.0, -0.26], -135.0, -12.0)), (0.52, low.sword([-0.4, 1.04, -0.3], -148.0, -8.0))];
    let keys = [&opening[..], &cut_left(0.68), &backhand, &cut_down(1.78), &[(2.55, guard())]];
    Clip::attack("combo", &keys.concat(), &[[0.28, 0.6, 0.45], [1.42, 1.7, 0.15]], &[[0.62, 0.76], [1.13, 1.27], [1.72, 1.85]])
}

/// It sinks with the point on its target, and crosses the ground in one low bound.
#[rustfmt::skip]
fn thrust() -> Clip {
    let drawn = guard().hips(0.72, -0.1).lean(16.0, 4.0).twist(-40.0, -24.0).wrist(Left, [0.06, 1.14, 0.5]).sword([-0.3, 1.12, -0.3], 6.0, 2.0);
    let run = guard().hips(0.72, 0.16).lean(26.0, 6.0).twist(16.0, 30.0).foot(Left, 0.0, 0.5, 0.0).foot(Right, 0.0, -0.5, 50.0).wrist(Left, [0.34, 0.95, -0.15]);
    Clip::attack("thrust", &[
        (0.0, guard()),
        (0.3, drawn),
        (0.52, drawn.hips(0.69, -0.12).sword([-0.28, 1.1, -0.36], 6.0, 3.0)),
        (0.7, drawn.hips(0.92, 0.08).lean(30.0, 4.0).foot(Left, 0.24, 0.3, 20.0).foot(Right, 0.12, -0.5, 70.0).wrist(Left, [0.1, 1.25, 0.66]).sword([-0.32, 1.22, -0.04], 6.0, 0.0)),
        (0.92, drawn.hips(0.9, 0.08).lean(24.0, 4.0).foot(Left, 0.12, 0.5, -12.0).foot(Right, 0.16, -0.48, 70.0).wrist(Left, [0.2, 1.2, 0.5]).sword([-0.32, 1.2, -0.02], 6.0, 0.0)),
        (1.06, run.hips(0.78, 0.12).twist(-14.0, -4.0).wrist(Left, [0.34, 1.05, 0.2]).sword([-0.22, 1.14, 0.42], 3.0, 1.0)),
        (1.15, run.sword([-0.04, 1.16, 1.02], 0.0, 2.0)),
        (1.42, run.hips(0.7, 0.15).sword([-0.04, 1.12, 0.98], 0.0, -1.0)),
        (1.66, guard().hips(0.86, 0.06).foot(Left, 0.07, 0.36, 0.0).foot(Right, 0.05, -0.36, 30.0).sword([-0.24, 1.05, 0.42], 6.0, 22.0)),
        (1.9, guard()),
    ], &[[0.52, 1.06, 2.2]], &[[1.07, 1.22]])
}

/// A deep crouch, and a high leap that comes down behind the blade.
#[rustfmt::skip]
fn leap() -> Clip {
    let crouch = guard().hips(0.62, -0.08).lean(36.0, 12.0).look(-4.0).wrist(Left, [0.36, 0.75, -0.05]).sword([-0.42, 0.76, -0.08], -150.0, 8.0);
    let flight = [
        (0.0, guard()),
        (0.34, crouch),
        (0.54, crouch.hips(0.58, -0.1).lean(40.0, 14.0)),
        (0.7, overhead().hips(1.16, 0.04).lean(12.0, -6.0).foot(Left, 0.42, 0.26, 30.0).foot(Right, 0.2, -0.36, 70.0).wrist(Left, [0.24, 1.7, 0.44]).sword([-0.42, 1.9, 0.08], -70.0, 80.0)),
        (0.88, overhead().hips(1.46, 0.0).foot(Left, 0.9, 0.2, 35.0).foot(Right, 0.8, -0.4, 90.0).wrist(Left, [0.05, 2.34, 0.05]).sword([-0.08, 2.38, -0.04], 0.0, 155.0)),
        (1.04, overhead().hips(1.2, 0.02).lean(2.0, -10.0).foot(Left, 0.34, 0.3, 5.0).foot(Right, 0.42, -0.32, 60.0).wrist(Left, [0.05, 2.08, 0.16]).sword([-0.08, 2.14, 0.12], 0.0, 128.0)),
    ];
    let keys = [&flight[..], &cut_down(1.2), &[(2.05, guard())]];
    Clip::attack("leap", &keys.concat(), &[[0.56, 1.12, 2.2]], &[[1.14, 1.27]])
}
