//! Hanging, the shimmy and the ladder. A limb that holds on is fixed in the clip's space.

use super::{
    Clip,
    figure::{Control, Figure},
    gaits::held_then_moved,
};
use crate::mannequin::bones::Side::{self, Left, Right};
use std::f32::consts::TAU;

/// How far ahead of the root the wall or the ladder is, and how high the ledge.
pub const FACE: f32 = 0.33;
const LEDGE: f32 = 1.9;

pub fn clips() -> [Clip; 4] {
    let right = Clip { name: "shimmy_right".to_owned(), ..shimmy().mirrored() };
    [hang(), shimmy(), right, ladder()]
}

/// The arms are nearly straight, and the toes are on the wall.
#[rustfmt::skip]
pub fn hanging() -> Figure {
    Figure::standing().track(0.16, 26.0).hips(1.0, -0.06).lean(12.0, -2.0).look(-16.0).handholds(LEDGE, FACE + 0.06).planted(1.0).arms(140.0, 24.0, 30.0)
        .foot(Left, 0.24, 0.14, -24.0).foot(Right, 0.12, 0.14, -20.0)
}

/// The span tells an import that the hands bear the weight throughout.
fn held(name: &'static str, length: f32, figure: impl Fn(f32) -> Figure) -> Clip {
    Clip::sampled(name, length, |time| figure(time / length)).looping().with_spans(&[("LeftHand", 0.0, length)])
}

/// It breathes, shifts its weight from arm to arm, and looks along the edge.
fn hang() -> Clip {
    held("hang", 5.0, |phase| {
        let wave = |cycles: f32, delay: f32| libm::sinf(TAU * cycles * (phase - delay));
        hanging()
            .hips(1.0 + 0.008 * wave(2.0, 0.0), -0.06 + 0.006 * wave(2.0, 0.05))
            .sway(0.025 * wave(1.0, 0.0))
            .tilt(2.5 * wave(1.0, 0.04), -2.0 * wave(1.0, 0.08))
            .glance(16.0 * libm::tanhf(1.6 * wave(1.0, 0.1)))
    })
}

/// The leading hand slides out, the body follows, and the other hand closes up. The feet do likewise, a little later.
fn shimmy() -> Clip {
    const STRIDE: f32 = 0.6;
    held("shimmy_left", 0.6, |phase| {
        let (travelled, wave) = (STRIDE * phase, |delay: f32| libm::sinf(TAU * (phase - delay)));
        let figure = hanging()
            .set(Control::Root, Left, [travelled, 0.0, 0.0])
            .hips(1.02 + 0.015 * libm::cosf(2.0 * TAU * phase), -0.06)
            .sway(travelled - 0.035 * wave(0.0))
            .tilt(5.0 * wave(0.08), -4.0 * wave(0.14))
            .look(-8.0)
            .glance(34.0);
        [(Left, 0.5), (Right, 0.0)].into_iter().fold(figure, |figure, (side, holds_from): (Side, f32)| {
            let [hand, foot] = [0.0, 0.1].map(|delay| held_then_moved(phase, holds_from + delay, 0.58, STRIDE));
            let toes = figure.get(Control::Foot, side);
            let figure =
                figure.set(Control::Palm, side, [0.23 * side.sign() + hand.0, LEDGE + 0.045 * hand.1, FACE + 0.06]);
            figure.set(
                Control::Foot,
                side,
                [0.2 * side.sign() + foot.0, toes.y + 0.04 * foot.1, toes.z - 0.06 * foot.1],
            )
        })
    })
}

#[rustfmt::skip]
pub fn on_ladder() -> Figure {
    Figure::standing().track(0.13, 24.0).hips(1.0, -0.13).lean(14.0, 0.0).look(-24.0).fingers(62.0).foot(Left, 0.55, 0.15, 4.0).foot(Right, 0.1, 0.15, 4.0)
}

/// Each hand goes with the other side's foot, and passes three rungs.
fn ladder() -> Clip {
    const RISE: f32 = 1.2;
    held("ladder", 0.6, |phase| {
        let (risen, wave) = (RISE * phase, |delay: f32| libm::cosf(TAU * (phase - delay)));
        let figure = on_ladder()
            .root(risen, 0.0)
            .hips(risen + 1.0 + 0.02 * libm::cosf(2.0 * TAU * (phase - 0.35)), -0.13)
            .sway(-0.035 * wave(0.2))
            .tilt(-6.0 * wave(0.0), 12.0 * wave(0.0))
            .twist(4.0 * wave(0.0), -9.0 * wave(0.0));
        [(Left, 0.0), (Right, 0.5)].into_iter().fold(figure, |figure, (side, holds_from): (Side, f32)| {
            let (height, lift) = held_then_moved(phase, holds_from, 0.5, RISE);
            let figure = figure.wrist(side, [0.2 * side.sign(), height + 1.5, FACE - 0.07 - 0.08 * lift]);
            figure.foot(side.other(), height + 0.33, 0.16 - 0.09 * lift, 4.0 + 22.0 * lift)
        })
    })
}
