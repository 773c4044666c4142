//! Over a high wall, onto a ledge from the air, and the ways up from a hang and from a ladder. They share the high
//! mantle's press, which is keyed at a top 1.9 high whose face is at 1.5.

use super::{
    Clip,
    figure::Figure,
    holds::{FACE, hanging, on_ladder},
    vaults::{Key, athlete, dropping, leap_and_pull, mantle, stand_up},
};
use crate::mannequin::bones::Side::{Left, Right};

pub fn clips() -> [Clip; 6] {
    [climb_over(), catch(), low_catch(), hang_climb(), hang_climb_over(), ladder_top()]
}

/// The same figure at a top of another height, whose face is somewhere else.
fn at_top(figure: Figure, height: f32, face: f32) -> Figure {
    figure.raised(height - 1.9).ahead(face - 1.5)
}

/// The chest at the edge, the weight over the hands, and a foot coming up.
fn press() -> [Figure; 3] {
    let [.., pull, push, step] = leap_and_pull().map(|(_, figure)| figure);
    [pull, push, step]
}

/// Joins some keys to the stand on a top, which starts at `crouch`.
fn onto(name: &'static str, keys: &[Key], [height, face]: [f32; 2], [catch, release, crouch]: [f32; 3]) -> Clip {
    let standing = stand_up(crouch, height).map(|(time, figure)| (time, figure.ahead(face - 1.5)));
    mantle(name, &Vec::from_iter(keys.iter().copied().chain(standing)), [0.0, catch, release])
}

/// From the press, the legs swing over to the left of the right hand, and it drops on the far side.
#[rustfmt::skip]
fn swing_over() -> [Key; 4] {
    let base = athlete().fingers(15.0).handholds(1.9, 1.55);
    [
        (0.2, base.planted(1.0).root(1.5, 1.28).hips(2.28, 1.24).sway(0.08).lean(62.0, 10.0).look(26.0).tilt(22.0, -14.0).arms(46.0, 14.0, 20.0)
            .kick(Left, [0.6, 1.96, 1.3], 30.0).kick(Right, [0.12, 1.55, 1.0], 70.0)),
        (0.36, base.plant(Right, 1.0).root(1.85, 1.55).hips(2.3, 1.52).sway(0.17).lean(16.0, 22.0).look(30.0).tilt(54.0, -20.0).arm(Left, 10.0, 58.0, 44.0).arm(Right, 10.0, 28.0, 10.0)
            .kick(Left, [0.74, 2.08, 1.92], 6.0).kick(Right, [0.66, 2.04, 1.46], 44.0)),
        (0.51, base.plant(Right, 0.4).root(1.6, 1.92).hips(2.26, 1.9).sway(0.11).lean(-4.0, 20.0).look(34.0).tilt(30.0, -16.0).twist(6.0, -12.0).arm(Left, 36.0, 54.0, 50.0).arm(Right, -38.0, 30.0, 24.0)
            .kick(Left, [0.5, 1.66, 2.2], 12.0).kick(Right, [0.26, 1.74, 2.14], 24.0)),
        (0.69, dropping().raised(0.95).ahead(2.15)),
    ]
}

/// Joins the keys that end in the press to the swing over a wall whose face is at `face`.
fn over(name: &'static str, keys: &[Key], face: f32, [take_off, catch]: [f32; 2]) -> Clip {
    let press = keys[keys.len() - 1].0;
    let swing = swing_over().map(|(time, figure)| (press + time, figure.ahead(face - 1.5)));
    let hands = (catch - 0.02).max(0.0);
    Clip::keyed(name, &Vec::from_iter(keys.iter().copied().chain(swing))).with_spans(&[
        ("VaultStart", 0.0, catch.max(0.1)),
        ("Vaulting", press + 0.16, press + 0.48),
        ("VaultLand", press + 0.48, press + 0.69),
        ("Flying", take_off, press + 0.69),
        ("LeftHand", hands, press + 0.18),
        ("RightHand", hands, press + 0.36),
    ])
}

fn climb_over() -> Clip {
    over("climb_over", &leap_and_pull()[..5], 1.5, [0.22, 0.44])
}

/// In the air, with the hands going out to meet a ledge.
#[rustfmt::skip]
fn reaching() -> Figure {
    athlete().fingers(8.0).hips(0.98, -0.04).lean(6.0, 4.0).look(8.0).arms(70.0, 18.0, 56.0).foot(Left, 0.2, -0.14, 50.0).foot(Right, 0.12, -0.36, 76.0)
}

fn catch() -> Clip {
    let [_, push, step] = press().map(|figure| at_top(figure, 1.3, 0.6));
    onto("catch", &[(0.0, reaching().handholds(1.3, 0.7)), (0.18, push), (0.38, step)], [1.3, 0.6], [0.18, 0.38, 0.56])
}

/// The top is at its knees, so it goes straight into the step.
fn low_catch() -> Clip {
    let keys = [(0.0, reaching().lean(22.0, 10.0).handholds(0.7, 0.75)), (0.2, at_top(press()[2], 0.7, 0.65))];
    onto("low_catch", &keys, [0.7, 0.65], [0.2, 0.23, 0.38])
}

/// The feet walk up the wall as the arms pull.
#[rustfmt::skip]
fn pull_from_hang() -> [Key; 4] {
    let [pull, push, _] = press().map(|figure| at_top(figure, 1.9, FACE).handholds(1.9, FACE + 0.06));
    let gathered = hanging().root(0.08, 0.0).hips(1.1, -0.09).look(-20.0).foot(Left, 0.46, 0.14, -10.0);
    [(0.0, hanging()), (0.1, gathered), (0.27, pull), (0.45, push)]
}

/// As in a captured one, it takes 1.13 s.
fn hang_climb() -> Clip {
    let step = at_top(press()[2], 1.9, FACE).handholds(1.9, FACE + 0.06);
    let keys = Vec::from_iter(pull_from_hang().into_iter().chain([(0.61, step)]));
    held_from_the_start(onto("hang_climb", &keys, [1.9, FACE], [0.1, 0.61, 0.77]))
}

fn hang_climb_over() -> Clip {
    over("hang_climb_over", &pull_from_hang(), FACE, [0.0, 0.0])
}

fn ladder_top() -> Clip {
    let [_, push, step] = press().map(|figure| at_top(figure, 1.2, FACE));
    let start = on_ladder().handholds(1.2, FACE + 0.1).planted(1.0).arms(40.0, 30.0, 100.0);
    held_from_the_start(onto(
        "ladder_top",
        &[(0.0, start), (0.15, push), (0.36, step)],
        [1.2, FACE],
        [0.15, 0.36, 0.55],
    ))
}

fn held_from_the_start(mut clip: Clip) -> Clip {
    clip.spans.iter_mut().filter(|(name, ..)| name.ends_with("Hand")).for_each(|(_, begin, _)| *begin = 0.0);
    clip
}
