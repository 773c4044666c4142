//! Vaults and mantles. Each is animated over the box that its `VaultMove` names.

use super::{Clip, figure::Figure};
use crate::mannequin::bones::Side::{Left, Right};

pub type Key = (f32, Figure);

/// How much further on a dive plants its hands.
const DIVE: f32 = 0.55;

pub fn clips() -> [Clip; 6] {
    [running(), standing(), hurdle(), dive(), low_mantle(), high_mantle()]
}

pub fn athlete() -> Figure {
    Figure::standing().track(0.085, 3.0).handholds(1.0, 1.62)
}

/// The last stride, as the right foot lands to take off.
#[rustfmt::skip]
fn last_stride() -> Figure {
    athlete().hips(0.91, 0.0).lean(12.0, 6.0).look(10.0).twist(8.0, -14.0).fingers(70.0)
        .foot(Right, 0.0, 0.29, -3.0).foot(Left, 0.3, -0.5, 90.0).arm(Left, 28.0, 12.0, 85.0).arm(Right, -48.0, 12.0, 65.0)
}

/// From touching down at `place`, the weight sinks onto the left foot and carries on into a stride.
#[rustfmt::skip]
fn touch_down(time: f32, place: f32) -> [Key; 3] {
    let base = athlete().fingers(50.0);
    [
        (0.0, base.hips(0.92, 0.0).lean(10.0, 8.0).look(12.0).twist(-6.0, 10.0)
            .foot(Left, 0.0, 0.26, 4.0).foot(Right, 0.26, -0.28, 60.0).arm(Left, -18.0, 34.0, 55.0).arm(Right, 30.0, 30.0, 65.0)),
        (0.1, base.root(0.0, 0.3).hips(0.8, 0.3).lean(20.0, 14.0).look(14.0)
            .foot(Left, 0.0, 0.26, 4.0).foot(Right, 0.2, 0.14, 45.0).arm(Left, 6.0, 18.0, 70.0).arm(Right, 4.0, 16.0, 70.0)),
        (0.24, base.root(0.0, 0.68).hips(0.92, 0.68).lean(12.0, 6.0).twist(8.0, -16.0)
            .foot(Left, 0.0, 0.26, 52.0).foot(Right, 0.16, 0.92, 8.0).arm(Left, 32.0, 12.0, 90.0).arm(Right, -42.0, 12.0, 70.0)),
    ].map(|(delay, figure)| (time + delay, figure.ahead(place)))
}

/// From the hands meeting a box whose face is at 1.5: hips rise, knees tuck through, legs reach down.
#[rustfmt::skip]
fn over_the_top() -> Vec<Key> {
    let base = athlete().fingers(15.0);
    let flight = [
        (0.0, base.root(0.5, 1.16).hips(1.33, 1.12).lean(64.0, 8.0).look(32.0).planted(1.0).arms(80.0, 12.0, 20.0)
            .foot(Left, 0.72, 0.66, 85.0).foot(Right, 0.62, 0.46, 100.0)),
        (0.1, base.root(0.9, 1.4).hips(1.53, 1.31).lean(80.0, 16.0).look(38.0).planted(1.0).arms(66.0, 12.0, 15.0)
            .foot(Left, 1.04, 1.08, 70.0).foot(Right, 1.02, 0.98, 80.0)),
        (0.2, base.root(1.03, 1.7).hips(1.6, 1.64).lean(48.0, 24.0).look(26.0).twist(-6.0, 6.0).planted(0.15).arms(8.0, 24.0, 12.0)
            .foot(Left, 1.1, 1.74, 22.0).foot(Right, 1.1, 1.6, 38.0)),
        (0.3, base.root(0.95, 2.02).hips(1.53, 2.0).lean(16.0, 20.0).look(22.0).twist(-8.0, 10.0).arm(Left, -34.0, 42.0, 24.0).arm(Right, -18.0, 46.0, 30.0)
            .foot(Left, 0.92, 2.42, 0.0).foot(Right, 1.04, 2.14, 28.0)),
        (0.42, base.root(0.52, 2.38).hips(1.3, 2.38).lean(6.0, 10.0).look(20.0).twist(-7.0, 10.0).arm(Left, -24.0, 54.0, 38.0).arm(Right, 16.0, 52.0, 48.0)
            .foot(Left, 0.42, 2.7, 12.0).foot(Right, 0.66, 2.3, 45.0)),
    ];
    flight.into_iter().chain(touch_down(0.53, 2.7)).collect()
}

/// Joins a take-off to [`over_the_top`], which starts at `plant` and is moved forward by `shift`.
#[rustfmt::skip]
fn hand_plant(name: &'static str, take_off: &[Key], plant: f32, shift: f32, hands_from: f32) -> Clip {
    let flight = over_the_top().into_iter().map(|(time, figure)| (plant + time, figure.ahead(shift)));
    let keys: Vec<Key> = take_off.iter().copied().chain(flight).collect();
    Clip::keyed(name, &keys).with_spans(&[
        ("VaultStart", 0.0, plant),
        ("Vaulting", plant + 0.02, plant + 0.3),
        ("VaultLand", plant + 0.3, plant + 0.53),
        ("Flying", take_off[take_off.len() - 1].0, plant + 0.53),
        ("LeftHand", hands_from, plant + 0.1),
        ("RightHand", hands_from, plant + 0.1),
    ])
}

/// Both arms gather over a deep last step, then throw the body at the box.
#[rustfmt::skip]
fn running_take_off() -> [Key; 3] {
    [
        (0.0, last_stride()),
        (0.1, athlete().root(0.0, 0.33).hips(0.81, 0.31).lean(26.0, 14.0).look(12.0).arms(14.0, 16.0, 68.0).fingers(45.0)
            .foot(Right, 0.0, 0.29, 4.0).foot(Left, 0.24, 0.06, 60.0)),
        (0.21, athlete().root(0.0, 0.68).hips(1.02, 0.66).lean(24.0, 3.0).look(16.0).arms(64.0, 10.0, 45.0).fingers(10.0)
            .foot(Right, 0.0, 0.29, 62.0).foot(Left, 0.36, 0.58, 50.0)),
    ]
}

fn running() -> Clip {
    hand_plant("vault", &running_take_off(), 0.38, 0.0, 0.36)
}

/// At a run: one hand takes the weight while both legs scissor past at the other side, and the stride goes on. As in
/// a captured vault, it is in the air for about 0.6 s and on its hand for a quarter of a second.
#[rustfmt::skip]
pub fn speed_vault() -> Clip {
    let base = athlete().fingers(30.0);
    Clip::keyed("speed_vault", &[
        (0.0, last_stride().foot(Right, 0.0, 0.4, -5.0)),
        (0.1, base.root(0.0, 0.46).hips(0.84, 0.44).lean(18.0, 10.0).look(14.0).tilt(4.0, 0.0).arm(Left, -4.0, 18.0, 80.0).arm(Right, 6.0, 12.0, 70.0)
            .foot(Right, 0.0, 0.4, 4.0).foot(Left, 0.3, 0.16, 65.0)),
        (0.2, base.root(0.0, 0.84).hips(1.01, 0.82).sway(0.03).lean(12.0, 8.0).look(18.0).tilt(14.0, -2.0).twist(-6.0, 14.0).arm(Left, -30.0, 40.0, 62.0).arm(Right, 58.0, 14.0, 34.0)
            .foot(Right, 0.0, 0.4, 62.0).kick(Left, [0.26, 0.5, 0.92], 34.0)),
        (0.32, base.root(0.55, 1.2).hips(1.31, 1.19).sway(0.12).lean(14.0, 16.0).look(22.0).tilt(44.0, -14.0).twist(-4.0, 12.0).arm(Left, -14.0, 62.0, 48.0).arm(Right, 44.0, 24.0, 12.0).plant(Right, 1.0)
            .kick(Right, [0.34, 0.66, 0.76], 84.0).kick(Left, [0.74, 1.1, 1.4], 20.0)),
        (0.43, base.root(0.95, 1.55).hips(1.37, 1.53).sway(0.19).lean(2.0, 20.0).look(18.0).tilt(62.0, -22.0).arm(Left, 22.0, 62.0, 40.0).arm(Right, 6.0, 30.0, 10.0).plant(Right, 1.0)
            .kick(Right, [0.7, 1.08, 1.34], 60.0).kick(Left, [0.82, 1.3, 1.98], 4.0)),
        (0.54, base.root(0.92, 1.9).hips(1.36, 1.88).sway(0.16).lean(-8.0, 20.0).look(18.0).tilt(48.0, -20.0).twist(6.0, -14.0).arm(Left, 44.0, 48.0, 52.0).arm(Right, -30.0, 26.0, 10.0).plant(Right, 0.55)
            .kick(Right, [0.44, 1.04, 2.16], 14.0).kick(Left, [0.72, 1.16, 2.26], 16.0)),
        (0.68, base.root(0.52, 2.42).hips(1.23, 2.41).sway(0.07).lean(2.0, 10.0).look(18.0).tilt(18.0, -10.0).twist(8.0, -14.0).arm(Left, 40.0, 40.0, 66.0).arm(Right, -42.0, 40.0, 36.0)
            .kick(Right, [0.06, 0.42, 2.8], 2.0).kick(Left, [0.3, 0.68, 2.26], 56.0)),
        (0.84, last_stride().hips(0.93, 0.0).foot(Right, 0.0, 0.29, 4.0).foot(Left, 0.34, -0.4, 80.0).ahead(3.05)),
        (0.93, base.hips(0.84, 0.0).lean(18.0, 10.0).arms(-6.0, 14.0, 80.0).foot(Right, 0.0, -0.11, 8.0).foot(Left, 0.34, -0.16, 70.0).ahead(3.45)),
    ])
    .with_spans(&[("VaultStart", 0.0, 0.32), ("Vaulting", 0.32, 0.54), ("VaultLand", 0.54, 0.84), ("Flying", 0.2, 0.84), ("RightHand", 0.3, 0.5)])
}

/// It dives flat across a deep top, plants both hands near the far side, and tucks through them.
#[rustfmt::skip]
fn dive_take_off() -> Vec<Key> {
    let base = athlete().fingers(10.0).handholds(1.0, 1.62 + DIVE);
    let dive = [
        (0.37, base.root(0.6, 1.14).hips(1.42, 1.08).lean(58.0, 0.0).look(22.0).arms(128.0, 12.0, 18.0)
            .foot(Left, 0.8, 0.56, 90.0).foot(Right, 0.62, 0.42, 110.0)),
        (0.49, base.root(0.82, 1.56).hips(1.58, 1.5).lean(90.0, 2.0).look(36.0).arms(118.0, 12.0, 18.0).planted(0.85)
            .foot(Left, 1.32, 0.82, 130.0).foot(Right, 1.26, 0.76, 135.0)),
    ];
    running_take_off().into_iter().chain(dive).collect()
}

#[rustfmt::skip]
fn dive() -> Clip {
    let tuck = over_the_top().into_iter().skip(1).map(|(time, figure)| (0.5 + time, figure.ahead(DIVE)));
    let keys: Vec<Key> = dive_take_off().into_iter().chain(tuck).collect();
    Clip::keyed("dive_vault", &keys).with_spans(&[
        ("VaultStart", 0.0, 0.37), ("Vaulting", 0.37, 0.8), ("VaultLand", 0.8, 1.03), ("Flying", 0.21, 1.03),
        ("LeftHand", 0.52, 0.6), ("RightHand", 0.52, 0.6),
    ])
}

/// From a crouch on a top of some height whose edge is at 1.5, it steps through and stands.
#[rustfmt::skip]
pub fn stand_up(time: f32, top: f32) -> [Key; 3] {
    let base = athlete().fingers(30.0).handholds(top, 1.62).foot(Left, top, 1.8, 0.0);
    [
        (time, base.root(top, 1.64).hips(top + 0.56, 1.56).lean(52.0, 16.0).look(24.0).planted(0.15).arms(22.0, 22.0, 14.0).foot(Right, top + 0.1, 1.42, 50.0)),
        (time + 0.19, base.root(top, 1.88).hips(top + 0.8, 1.84).lean(24.0, 10.0).look(8.0).arm(Left, 18.0, 16.0, 55.0).arm(Right, -20.0, 16.0, 40.0).foot(Right, top + 0.12, 1.86, 18.0)),
        (time + 0.36, base.root(top, 2.0).hips(top + 0.955, 2.0).lean(5.0, 2.0).arms(0.0, 10.0, 26.0).foot(Left, top, 1.8, 14.0).foot(Right, top, 2.12, 0.0)),
    ]
}

pub fn mantle(name: &'static str, keys: &[Key], [take_off, catch, release]: [f32; 3]) -> Clip {
    let (crouch, end) = (keys[keys.len() - 3].0, keys[keys.len() - 1].0);
    Clip::keyed(name, keys).with_spans(&[
        ("VaultStart", 0.0, catch),
        ("Vaulting", release, crouch),
        ("VaultLand", crouch, end),
        ("Flying", take_off, end),
        ("LeftHand", catch - 0.02, release),
        ("RightHand", catch - 0.02, release),
    ])
}

/// The vault's hand plant, but the feet come down on the top.
fn low_mantle() -> Clip {
    let plant = over_the_top().into_iter().take(2).map(|(time, figure)| (0.38 + 1.3 * time, figure));
    let keys: Vec<Key> = running_take_off().into_iter().chain(plant).chain(stand_up(0.65, 1.0)).collect();
    mantle("low_mantle", &keys, [0.21, 0.38, 0.51])
}

/// It leaps for the edge, pulls, presses its weight over its hands and brings a foot up.
#[rustfmt::skip]
pub fn leap_and_pull() -> [Key; 6] {
    let base = athlete().fingers(12.0).handholds(1.9, 1.6);
    let held = base.planted(1.0);
    [
        (0.0, last_stride()),
        (0.1, base.root(0.0, 0.33).hips(0.8, 0.3).lean(16.0, 4.0).look(-16.0).arms(20.0, 16.0, 80.0).foot(Right, 0.0, 0.29, 4.0).foot(Left, 0.2, 0.02, 60.0)),
        (0.22, base.root(0.0, 0.68).hips(1.03, 0.64).lean(2.0, -4.0).look(-22.0).arms(125.0, 18.0, 65.0).foot(Right, 0.0, 0.29, 62.0).foot(Left, 0.18, 0.42, 55.0)),
        (0.44, held.root(0.6, 1.13).hips(1.5, 1.13).lean(6.0, 6.0).look(-4.0).arms(50.0, 42.0, 100.0).foot(Left, 0.7, 1.08, 45.0).foot(Right, 0.56, 1.04, 60.0)),
        (0.66, held.root(1.0, 1.2).hips(1.9, 1.2).lean(30.0, 14.0).look(14.0).arms(-5.0, 34.0, 90.0).foot(Left, 1.12, 1.04, 55.0).foot(Right, 0.98, 1.12, 60.0)),
        (0.86, held.root(1.55, 1.3).hips(2.32, 1.24).lean(68.0, 14.0).look(30.0).arms(50.0, 14.0, 20.0).track(0.13, 16.0).foot(Left, 1.93, 1.3, 45.0).foot(Right, 1.5, 1.04, 70.0)),
    ]
}

fn high_mantle() -> Clip {
    let keys: Vec<Key> = leap_and_pull().into_iter().chain(stand_up(1.05, 1.9)).collect();
    mantle("high_mantle", &keys, [0.22, 0.44, 0.86])
}

/// A dip with the hands going to the top, then a spring from both feet.
#[rustfmt::skip]
fn standing_take_off() -> [Key; 4] {
    let base = Figure::standing().handholds(1.0, 0.62);
    [
        (0.0, base),
        (0.07, base.hips(0.92, -0.03).lean(12.0, 4.0).look(14.0).arms(26.0, 12.0, 60.0).fingers(12.0)),
        (0.19, base.hips(0.8, -0.1).lean(28.0, 8.0).look(18.0).arms(66.0, 14.0, 55.0).fingers(5.0).planted(0.6)),
        (0.3, base.hips(1.03, 0.0).lean(25.0, 4.0).look(26.0).arms(62.0, 14.0, 45.0).planted(1.0)
            .foot(Left, 0.0, 0.0, 42.0).foot(Right, 0.0, 0.0, 42.0)),
    ]
}

fn standing() -> Clip {
    hand_plant("standing_vault", &standing_take_off(), 0.46, -1.0, 0.28)
}

/// A knee-high box is too low for the hands, so the lead leg reaches over it and the other follows.
#[rustfmt::skip]
fn hurdle() -> Clip {
    let base = athlete().fingers(55.0).look(14.0);
    let flight = [
        (0.0, last_stride()),
        (0.1, base.root(0.0, 0.32).hips(0.85, 0.32).lean(16.0, 10.0).arms(-6.0, 14.0, 75.0)
            .foot(Right, 0.0, 0.29, 4.0).foot(Left, 0.3, 0.06, 65.0)),
        (0.2, base.root(0.0, 0.64).hips(1.02, 0.64).lean(10.0, 6.0).twist(-8.0, 18.0).arm(Left, -46.0, 18.0, 70.0).arm(Right, 55.0, 10.0, 85.0)
            .foot(Right, 0.0, 0.29, 60.0).foot(Left, 0.5, 0.8, 25.0)),
        (0.34, base.root(0.36, 1.0).hips(1.25, 1.0).lean(14.0, 16.0).twist(-12.0, 24.0).arm(Left, -50.0, 32.0, 55.0).arm(Right, 80.0, 10.0, 50.0)
            .foot(Right, 0.5, 0.42, 95.0).foot(Left, 0.78, 1.5, -8.0)),
        (0.46, base.root(0.58, 1.38).hips(1.34, 1.38).lean(16.0, 20.0).twist(-10.0, 20.0).track(0.11, 12.0).arm(Left, -36.0, 44.0, 45.0).arm(Right, 66.0, 24.0, 40.0)
            .foot(Right, 0.8, 0.98, 90.0).foot(Left, 0.72, 2.0, -12.0)),
        (0.57, base.root(0.5, 1.76).hips(1.27, 1.76).lean(12.0, 14.0).twist(-6.0, 12.0).track(0.1, 8.0).arm(Left, -24.0, 44.0, 45.0).arm(Right, 42.0, 36.0, 50.0)
            .foot(Right, 0.74, 1.58, 60.0).foot(Left, 0.46, 2.2, 8.0)),
    ];
    let keys: Vec<Key> = flight.into_iter().chain(touch_down(0.75, 2.4)).collect();
    Clip::keyed("hurdle", &keys).with_spans(&[
        ("VaultStart", 0.0, 0.34),
        ("Vaulting", 0.34, 0.57),
        ("VaultLand", 0.57, 0.75),
        ("Flying", 0.2, 0.75),
    ])
}

/// The vaults that end in a drop. Each tucks through its hands, and then reaches down with both feet.
pub fn down_clips() -> [Clip; 3] {
    let down = |name, take_off: &[Key], [plant, shift]: [f32; 2], [flies, arrives]: [f32; 2], [from, to]: [f32; 2]| {
        let flight = over_the_top().into_iter().take(4).chain([(0.44, dropping().raised(0.42).ahead(2.42))]);
        let flight = flight.map(|(time, figure)| (plant + time, figure.ahead(shift)));
        let flight = flight.filter(|(time, _)| *time > take_off[take_off.len() - 1].0 + 0.05);
        Clip::keyed(name, &Vec::from_iter(take_off.iter().copied().chain(flight))).with_spans(&[
            ("VaultStart", 0.0, arrives),
            ("Vaulting", arrives, plant + 0.3),
            ("VaultLand", plant + 0.3, plant + 0.44),
            ("Flying", flies, plant + 0.44),
            ("LeftHand", from, to),
            ("RightHand", from, to),
        ])
    };
    [
        down("vault_down", &running_take_off(), [0.38, 0.0], [0.21, 0.38], [0.36, 0.48]),
        down("standing_vault_down", &standing_take_off(), [0.46, -1.0], [0.3, 0.46], [0.28, 0.56]),
        down("dive_vault_down", &dive_take_off(), [0.5, DIVE], [0.21, 0.37], [0.52, 0.6]),
    ]
}

/// Both feet reach down, and the arms go out.
#[rustfmt::skip]
pub fn dropping() -> Figure {
    athlete().fingers(12.0).hips(0.97, 0.0).lean(6.0, 10.0).look(30.0).foot(Left, 0.04, 0.16, 20.0).foot(Right, 0.16, 0.0, 36.0)
        .arm(Left, 10.0, 62.0, 40.0).arm(Right, -4.0, 58.0, 42.0)
}
