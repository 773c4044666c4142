//! The roofs, in the order in which they are run.

use super::things::Thing::{self, *};

/// How a roof is reached from the one before.
#[derive(Clone, Copy)]
pub enum Way {
    Walk,
    Wall,
    Gap(f32),
    Ladder,
    Lift,
}

#[derive(Clone, Copy)]
pub struct Roof {
    pub way: Way,
    pub rise: f32,
    pub length: f32,
    pub width: f32,
    /// In degrees to the left, at its middle.
    pub turn: f32,
    /// Each after its distance along the roof.
    pub things: &'static [(f32, Thing)],
}

impl Way {
    pub fn gap(self) -> f32 {
        match self {
            Self::Gap(gap) => gap,
            Self::Lift => 3.1,
            Self::Walk | Self::Wall | Self::Ladder => 0.0,
        }
    }
}

const fn roof(way: Way, rise: f32, length: f32, things: &'static [(f32, Thing)]) -> Roof {
    Roof { way, rise, length, width: 9.0, turn: 0.0, things }
}

const fn corner(way: Way, rise: f32, turn: f32) -> Roof {
    Roof { turn, ..roof(way, rise, 9.0, &[]) }
}

const fn arena(things: &'static [(f32, Thing)]) -> Roof {
    Roof { width: 19.0, ..roof(Way::Walk, 0.0, 28.0, things) }
}

#[rustfmt::skip]
pub const ROOFS: &[Roof] = {
    use Way::{Gap, Ladder, Lift, Walk, Wall};
    &[
        // The run, with one move at a time.
        roof(Walk, 0.0, 36.0, &[(11.0, Start), (20.0, LowWall), (28.0, Fence)]),
        roof(Gap(1.8), 0.0, 28.0, &[(8.0, Vents), (15.0, Rail), (22.0, Hoarding)]),
        roof(Wall, 1.2, 24.0, &[(9.0, Windows), (16.0, Crates)]),
        roof(Gap(1.9), -1.0, 26.0, &[(9.0, HighWall), (16.0, Checkpoint), (25.85, LowWall)]),
        corner(Walk, -1.6, 90.0),
        roof(Gap(1.8), 0.0, 30.0, &[(9.0, Duct), (22.0, LowWall)]),
        roof(Wall, 2.0, 22.0, &[(8.0, Fence), (14.0, Strollers)]),
        roof(Gap(2.8), 1.5, 22.0, &[(5.0, Health), (8.0, Checkpoint), (16.0, Chase(3))]),
        // The first chase.
        roof(Gap(1.8), -0.5, 26.0, &[(8.0, LowWall), (17.0, Vents)]),
        roof(Wall, 2.9, 18.0, &[(9.0, Rail)]),
        roof(Walk, -2.9, 28.0, &[(13.0, Hoarding), (21.0, Fence)]),
        corner(Gap(1.8), 0.0, -90.0),
        roof(Gap(1.8), 0.0, 28.0, &[(9.0, HighWall), (19.0, Windows)]),
        roof(Ladder, 6.0, 16.0, &[(6.0, Health), (10.0, Checkpoint)]),
        arena(&[(0.0, Fight { waves: 2, count: 2 })]),
        roof(Walk, 0.0, 18.0, &[(5.0, Health), (9.0, Checkpoint)]),
        roof(Lift, 8.0, 24.0, &[(8.0, Vents), (16.0, Checkpoint)]),
        corner(Gap(1.8), 0.0, -90.0),
        // The second chase, all downhill.
        roof(Gap(1.8), -1.0, 28.0, &[(13.0, Chase(4)), (20.0, Rail)]),
        roof(Gap(1.9), -1.5, 24.0, &[(9.0, Fence), (23.85, LowWall)]),
        roof(Walk, -1.8, 28.0, &[(10.0, Hoarding), (19.0, Windows)]),
        roof(Gap(1.9), -1.0, 26.0, &[(8.0, Embers), (18.0, Vents)]),
        roof(Walk, -2.9, 28.0, &[(12.0, Duct), (23.0, Checkpoint)]),
        corner(Gap(1.8), 0.0, 90.0),
        // The climb to the last fight.
        roof(Gap(2.8), 1.5, 24.0, &[(9.0, HighWall), (17.0, Crates)]),
        roof(Wall, 2.9, 20.0, &[(10.0, LowWall)]),
        roof(Gap(1.8), 0.0, 22.0, &[(9.0, Embers), (16.0, Rail)]),
        roof(Ladder, 6.0, 16.0, &[(6.0, Health), (10.0, Checkpoint)]),
        arena(&[(0.0, Fight { waves: 3, count: 3 })]),
        roof(Walk, 0.0, 18.0, &[(5.0, Checkpoint), (11.0, Fence)]),
        roof(Gap(3.0), 1.5, 14.0, &[(9.0, Finish)]),
    ]
};
