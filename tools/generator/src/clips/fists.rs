//! Punches and kicks. Each draws well back first, so that it can be seen coming.

use super::{Clip, figure::Figure, sword::fighting_stance};
use crate::mannequin::bones::Side::{Left, Right};

pub fn clips() -> [Clip; 5] {
    [bouncing_guard(), jab(), hook(), front_kick(), round_kick()]
}

fn guard() -> Figure {
    fighting_stance().wrist(Left, [0.14, 1.36, 0.38]).wrist(Right, [-0.15, 1.33, 0.26]).look(8.0)
}

fn bouncing_guard() -> Clip {
    let low = guard().hips(0.87, 0.01).wrist(Left, [0.14, 1.32, 0.39]).wrist(Right, [-0.15, 1.29, 0.27]);
    Clip::keyed("fist_guard", &[(0.0, guard()), (0.08, guard()), (0.4, low), (0.72, guard())]).looping()
}

/// The rear leg drives the hips forward and round, the shoulder follows them, and the fist comes last. The other arm pulls back.
#[rustfmt::skip]
fn jab() -> Clip {
    let drawn = guard().hips(0.82, -0.07).lean(4.0, 0.0).twist(14.0, 26.0).wrist(Left, [0.3, 1.2, -0.1]).wrist(Right, [-0.02, 1.28, 0.26]);
    let driven = guard().hips(0.81, 0.06).lean(12.0, 4.0).twist(-26.0, 24.0).foot(Right, 0.0, -0.24, 30.0).wrist(Left, [0.24, 1.26, 0.3]).wrist(Right, [-0.1, 1.26, 0.34]);
    let out = guard().hips(0.82, 0.16).lean(14.0, 4.0).twist(-44.0, -26.0).tilt(-8.0, -14.0).glance(-8.0).foot(Right, 0.0, -0.24, 52.0).wrist(Right, [-0.2, 1.28, 0.36]);
    Clip::attack("jab", &[
        (0.0, guard()),
        (0.22, drawn),
        (0.38, drawn.hips(0.8, -0.09).twist(18.0, 30.0).wrist(Left, [0.3, 1.19, -0.16])),
        (0.47, driven),
        (0.56, out.wrist(Left, [0.0, 1.27, 1.06])),
        (0.67, out.lean(16.0, 6.0).wrist(Left, [0.0, 1.26, 1.06])),
        (0.95, guard()),
    ], &[[0.18, 0.48, 0.5]], &[[0.5, 0.62]])
}

/// The hips whip round first and the back heel turns over. The chest and then the arm are dragged after them.
#[rustfmt::skip]
fn hook() -> Clip {
    let drawn = guard().hips(0.8, -0.04).sway(-0.06).lean(12.0, 6.0).twist(-38.0, -24.0).tilt(0.0, 8.0).wrist(Left, [0.02, 1.24, 0.42]).wrist(Right, [-0.32, 1.14, -0.12]);
    let out = guard().hips(0.83, 0.16).sway(0.06).lean(18.0, 8.0).foot(Right, 0.0, -0.24, 62.0).point_leg(Right, 6.0, -4.0).wrist(Left, [0.2, 1.26, 0.36]);
    Clip::attack("hook", &[
        (0.0, guard()),
        (0.28, drawn),
        (0.48, drawn.hips(0.78, -0.06).wrist(Right, [-0.34, 1.14, -0.2])),
        (0.59, out.hips(0.8, 0.08).twist(12.0, -34.0).wrist(Left, [0.24, 1.24, 0.34]).wrist(Right, [-0.46, 1.24, 0.4])),
        (0.67, out.twist(22.0, 20.0).tilt(4.0, 6.0).wrist(Right, [-0.04, 1.28, 1.02])),
        (0.86, out.lean(22.0, 12.0).twist(26.0, 28.0).tilt(5.0, 8.0).glance(6.0).wrist(Left, [0.26, 1.2, 0.3]).wrist(Right, [0.2, 1.22, 1.0])),
        (1.2, guard()),
    ], &[[0.24, 0.57, 0.5]], &[[0.6, 0.72]])
}

/// The lead knee comes up to the chest, and the sole drives out.
#[rustfmt::skip]
fn front_kick() -> Clip {
    let balanced = guard().sway(-0.09).foot(Right, 0.0, -0.24, 0.0).wrist(Left, [0.3, 1.3, 0.05]).wrist(Right, [-0.26, 1.36, 0.1]);
    let chambered = balanced.hips(0.92, -0.18).lean(-8.0, 16.0);
    let out = balanced.hips(0.9, -0.04).lean(-26.0, 18.0).twist(-26.0, 14.0).wrist(Left, [0.42, 1.0, -0.25]);
    Clip::attack("front_kick", &[
        (0.0, guard()),
        (0.22, guard().hips(0.8, -0.1).lean(16.0, 8.0).wrist(Left, [0.16, 1.22, 0.3]).wrist(Right, [-0.16, 1.2, 0.2])),
        (0.46, chambered.kick(Left, [0.06, 0.56, 0.14], 15.0)),
        (0.6, chambered.kick(Left, [0.04, 0.7, 0.1], -10.0)),
        (0.7, out.kick(Left, [0.0, 0.98, 0.86], -75.0)),
        (0.78, out.kick(Left, [0.0, 0.96, 0.83], -70.0)),
        (0.94, chambered.kick(Left, [0.08, 0.46, 0.26], 10.0)),
        (1.1, guard().hips(0.85, 0.02)),
        (1.3, guard()),
    ], &[[0.2, 0.54, 0.5]], &[[0.63, 0.77]])
}

/// The rear leg swings round from the side, with the body leaning away from it.
#[rustfmt::skip]
fn round_kick() -> Clip {
    let drawn = guard().hips(0.78, -0.06).lean(16.0, 6.0).twist(-42.0, -24.0).wrist(Left, [-0.06, 1.2, 0.4]).wrist(Right, [-0.36, 1.05, -0.26]);
    let turning = guard().sway(0.1).hips(0.95, 0.18).wrist(Left, [0.36, 1.38, 0.2]);
    let out = turning.lean(-16.0, 8.0).tilt(-26.0, 6.0).wrist(Left, [0.3, 1.45, 0.05]).wrist(Right, [-0.25, 1.1, 0.0]);
    Clip::attack("round_kick", &[
        (0.0, guard()),
        (0.28, drawn),
        (0.56, drawn.hips(0.8, 0.02)),
        (0.7, turning.lean(-4.0, 6.0).twist(14.0, -14.0).tilt(-16.0, 4.0).kick(Right, [-0.5, 0.66, 0.14], 70.0).wrist(Right, [-0.34, 1.25, 0.2])),
        (0.8, out.twist(56.0, -30.0).kick(Right, [-0.02, 1.12, 1.08], 0.0)),
        (0.9, out.twist(70.0, -28.0).kick(Right, [0.4, 0.98, 0.98], 0.0)),
        (1.1, turning.twist(24.0, -10.0).kick(Right, [-0.1, 0.42, 0.3], 55.0).wrist(Right, [-0.2, 1.3, 0.36])),
        (1.3, guard().hips(0.85, -0.02)),
        (1.5, guard()),
    ], &[[0.26, 0.58, 0.5]], &[[0.73, 0.87]])
}
