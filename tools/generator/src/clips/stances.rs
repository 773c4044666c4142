//! The clips that stay on the spot.

use super::{Clip, figure::Figure};
use crate::mannequin::bones::Side::{Left, Right};
use std::f32::consts::TAU;

pub fn clips() -> [Clip; 6] {
    [idle(), jump(), fall(), land(), flinch(), death()]
}

/// Ready to go: the left foot leads, and the right is turned out behind.
pub fn at_ease() -> Figure {
    let figure = Figure::standing().track(0.15, 9.0).foot(Left, 0.0, 0.13, 0.0).foot(Right, 0.0, -0.16, 0.0);
    figure.point_leg(Right, -26.0, -20.0).hips(0.935, -0.01).twist(-14.0, 6.0).look(5.0)
}

/// Three breaths, while the weight settles on one leg and then the other. The chest, the arms and the head each
/// follow a little later than the last.
fn idle() -> Clip {
    const LENGTH: f32 = 9.0;
    let figure = |time: f32| {
        let wave = |cycles: f32, delay: f32| libm::sinf(TAU * cycles * (time - delay) / LENGTH);
        // It dwells on each leg.
        let weight = |delay: f32| libm::tanhf(1.8 * wave(1.0, delay));
        let breath = |delay: f32| wave(3.0, delay) + 0.2 * wave(6.0, delay - 0.2);
        [Left, Right]
            .into_iter()
            .fold(at_ease(), |figure, side| {
                let hang = side.sign() * weight(0.45);
                figure.arm(
                    side,
                    -10.0 - 2.0 * breath(0.25) - 2.0 * hang,
                    15.0 + 1.6 * breath(0.15) + 1.5 * hang,
                    36.0 + 3.0 * breath(0.4) + 3.0 * side.sign(),
                )
            })
            .hips(0.928 + 0.006 * breath(0.0), 0.022 * weight(0.0) - 0.01)
            .sway(0.042 * weight(0.0))
            .tilt(4.2 * weight(0.0), -6.0 * weight(0.25))
            .twist(-16.0 + 3.0 * weight(0.1), 6.0 - 3.5 * weight(0.4))
            .lean(4.0, 2.0 - 2.6 * breath(0.0))
            .look(7.0 - 1.4 * breath(0.3))
            .glance(5.0 * weight(0.8) + 2.0 * wave(2.0, 0.0))
            .fingers(34.0 + 4.0 * breath(0.5))
    };
    Clip::sampled("idle", LENGTH, figure).looping()
}

/// The body is already leaving the ground, so this starts at the push and gathers from there.
#[rustfmt::skip]
fn jump() -> Clip {
    let base = Figure::standing().track(0.1, 4.0).fingers(55.0);
    Clip::keyed("jump", &[
        (0.0, base.hips(0.86, 0.0).lean(18.0, 8.0).foot(Left, 0.0, 0.08, 10.0).foot(Right, 0.0, -0.1, 20.0).arms(-35.0, 14.0, 35.0)),
        (0.17, base.hips(1.0, 0.0).lean(10.0, -4.0).look(-6.0).twist(-8.0, 18.0).foot(Left, 0.22, 0.12, 35.0).foot(Right, -0.02, -0.26, 65.0)
            .arm(Left, -25.0, 22.0, 55.0).arm(Right, 62.0, 16.0, 75.0)),
        (0.33, base.hips(0.98, 0.0).lean(12.0, 12.0).look(10.0).twist(-11.0, 24.0).tilt(4.0, -7.0).foot(Left, 0.44, 0.2, 30.0).foot(Right, 0.24, -0.46, 95.0)
            .arm(Left, -50.0, 46.0, 55.0).arm(Right, 62.0, 34.0, 62.0)),
        (0.5, base.hips(0.97, 0.0).lean(10.0, 18.0).look(22.0).twist(-6.0, 12.0).foot(Left, 0.36, 0.24, 20.0).foot(Right, 0.36, -0.26, 75.0)
            .arm(Left, -22.0, 64.0, 48.0).arm(Right, 36.0, 60.0, 50.0)),
    ])
}

/// The left foot reaches for the ground while the arms balance.
fn fall() -> Clip {
    const LENGTH: f32 = 0.9;
    let figure = |time: f32| {
        let wave = |delay: f32| libm::sinf(TAU * (time / LENGTH - delay));
        Figure::standing()
            .hips(0.97, 0.0)
            .lean(6.0, 6.0 + 2.0 * wave(0.1))
            .twist(-3.0 * wave(0.0), 6.0 * wave(0.1))
            .look(18.0)
            .foot(Left, 0.02 * wave(0.25), 0.16 + 0.06 * wave(0.0), 18.0)
            .foot(Right, 0.16 - 0.04 * wave(0.25), -0.16 - 0.07 * wave(0.0), 48.0)
            .arm(Left, 8.0 - 16.0 * wave(0.05), 58.0 + 8.0 * wave(0.3), 38.0)
            .arm(Right, 18.0 + 16.0 * wave(0.05), 54.0 - 8.0 * wave(0.3), 44.0)
            .fingers(12.0)
    };
    Clip::sampled("fall", LENGTH, figure).looping()
}

/// The hips sink first; the back, the head and the arms follow through after them.
#[rustfmt::skip]
fn land() -> Clip {
    Clip::keyed("land", &[
        (0.0, at_ease().hips(0.92, -0.02).lean(10.0, 4.0).look(12.0).arms(14.0, 42.0, 36.0)),
        (0.12, at_ease().hips(0.6, -0.1).lean(32.0, 18.0).look(26.0).track(0.15, 18.0).foot(Right, 0.0, -0.16, 26.0).arm(Left, 46.0, 20.0, 44.0).arm(Right, 8.0, 36.0, 36.0)),
        (0.2, at_ease().hips(0.62, -0.1).lean(33.0, 25.0).look(38.0).track(0.15, 17.0).foot(Right, 0.0, -0.16, 22.0).arm(Left, 54.0, 14.0, 50.0).arm(Right, 20.0, 26.0, 40.0)),
        (0.38, at_ease().hips(0.86, -0.03).lean(13.0, 13.0).look(18.0).arms(10.0, 10.0, 34.0)),
        (0.6, at_ease()),
    ])
}

/// The chest is knocked back, the head whips after it, and both overshoot on the way home.
#[rustfmt::skip]
fn flinch() -> Clip {
    Clip::keyed("flinch", &[
        (0.0, at_ease()),
        (0.05, at_ease().lean(2.0, -22.0).twist(-4.0, 26.0).look(2.0).arm(Left, -8.0, 30.0, 64.0).arm(Right, 16.0, 18.0, 36.0)),
        (0.13, at_ease().lean(2.0, -16.0).twist(-4.0, 16.0).look(-26.0).glance(16.0).arm(Left, -12.0, 34.0, 84.0).arm(Right, 20.0, 22.0, 48.0)),
        (0.28, at_ease().lean(2.0, 7.0).look(12.0).arms(0.0, 11.0, 26.0)),
        (0.42, at_ease()),
    ])
}

/// The chest is thrown back, one knee gives, the arms trail, and the legs bounce as it lands on its back.
#[rustfmt::skip]
fn death() -> Clip {
    let down = at_ease().track(0.17, 24.0).twist(0.0, 0.0).fingers(35.0);
    let lying = down.hips(0.115, -0.42).lean(-88.0, 0.0).look(-86.0).foot(Left, 0.0, 0.58, -70.0).foot(Right, 0.0, 0.4, -36.0);
    Clip::keyed("death", &[
        (0.0, at_ease()),
        (0.08, at_ease().hips(0.93, -0.03).lean(-6.0, -24.0).twist(0.0, 16.0).look(-40.0).arm(Left, 40.0, 34.0, 64.0).arm(Right, -10.0, 50.0, 40.0).fingers(5.0)),
        (0.3, at_ease().hips(0.84, -0.16).lean(-24.0, -18.0).twist(8.0, 14.0).look(-56.0).foot(Left, 0.06, 0.24, -16.0).arm(Left, 84.0, 30.0, 44.0).arm(Right, 40.0, 60.0, 30.0)),
        (0.54, down.hips(0.48, -0.34).lean(-56.0, 4.0).look(-40.0).foot(Left, 0.16, 0.46, -50.0).foot(Right, 0.0, 0.1, -10.0).arm(Left, 96.0, 36.0, 30.0).arm(Right, 74.0, 54.0, 24.0)),
        (0.72, down.hips(0.14, -0.4).lean(-80.0, 12.0).look(-50.0).foot(Left, 0.2, 0.52, -66.0).foot(Right, 0.04, 0.34, -30.0).arms(14.0, 60.0, 16.0)),
        (0.88, lying.look(-84.0).foot(Left, 0.26, 0.5, -76.0).foot(Right, 0.14, 0.42, -50.0).arms(-10.0, 64.0, 12.0)),
        (1.02, lying.lean(-85.0, 6.0).look(-88.0).foot(Left, 0.06, 0.56, -66.0).arms(-10.0, 62.0, 10.0)),
        (1.18, lying.arm(Left, -9.0, 66.0, 8.0).arm(Right, -9.0, 42.0, 10.0)),
        (1.5, lying.arm(Left, -9.0, 67.0, 5.0).arm(Right, -9.0, 42.0, 6.0)),
    ])
}
