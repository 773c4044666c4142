//! The course's second field, to the left of the first: a lane for each of the other moves, and a line of them all.

use super::level::{Level, title};
use crate::Outcome;
use traceur::math::Vec3;

/// A name, the middle of its underside as seen from its lane, its size and its material.
type Block = (&'static str, [f32; 3], [f32; 3], &'static str);

/// What runs along +Z at some distance to the left.
struct Lane {
    sign: &'static str,
    left: f32,
    blocks: &'static [Block],
    /// Where each flight of stairs starts, and its steps of 0.25 m.
    stairs: &'static [(f32, u8)],
    /// The foot of each 3 m length of ladder.
    ladders: &'static [[f32; 3]],
    /// A Goal that only the lane's move leads to.
    goal: Option<[f32; 3]>,
}

const EMPTY: Lane = Lane { sign: "", left: 0.0, blocks: &[], stairs: &[], ladders: &[], goal: None };

#[rustfmt::skip]
const LANES: [Lane; 9] = [
    Lane { sign: "CLIMB OVER", left: 26.0, blocks: &[("wall", [0.0, 0.0, 7.0], [3.0, 1.9, 0.12], "vaultable")], ..EMPTY },
    Lane { sign: "VAULT DOWN", left: 31.5, stairs: &[(6.6, 8)], blocks: &[
        ("deck", [0.0, 0.0, 11.5], [3.0, 2.0, 5.0], "structure"), ("parapet", [0.0, 2.0, 13.85], [3.0, 1.0, 0.3], "vaultable"),
    ], ..EMPTY },
    Lane { sign: "CATCH", left: 37.0, stairs: &[(6.6, 8)], goal: Some([0.0, 3.6, 19.0]), blocks: &[
        ("deck", [0.0, 0.0, 11.5], [3.0, 2.0, 5.0], "structure"), ("far side", [0.0, 0.0, 18.8], [3.0, 3.6, 4.0], "vaultable"),
    ], ..EMPTY },
    Lane { sign: "HANG", left: 42.5, goal: Some([0.0, 2.9, 9.2]), blocks: &[
        ("block", [0.0, 0.0, 8.5], [3.0, 2.9, 3.0], "vaultable"), ("screen", [0.0, 2.9, 7.3], [2.2, 2.5, 0.2], "structure"),
    ], ..EMPTY },
    Lane { sign: "CROUCH", left: 48.0, blocks: &[
        ("roof", [0.0, 1.3, 9.0], [3.0, 0.3, 4.0], "timber"),
        ("left side", [1.35, 0.0, 9.0], [0.3, 1.3, 4.0], "structure"), ("right side", [-1.35, 0.0, 9.0], [0.3, 1.3, 4.0], "structure"),
    ], ..EMPTY },
    Lane { sign: "SLIDE", left: 53.5, blocks: &[
        ("beam", [0.0, 1.0, 8.0], [3.0, 1.6, 0.6], "timber"),
        ("left post", [1.65, 0.0, 8.0], [0.3, 2.6, 0.6], "structure"), ("right post", [-1.65, 0.0, 8.0], [0.3, 2.6, 0.6], "structure"),
    ], ..EMPTY },
    Lane { sign: "LADDER", left: 59.0, ladders: &[[0.0, 0.0, 6.96], [0.0, 3.0, 6.96]], goal: Some([0.0, 6.0, 8.5]),
        blocks: &[("tower", [0.0, 0.0, 8.5], [3.0, 6.0, 3.0], "structure")], ..EMPTY },
    Lane { sign: "ROLL", left: 64.5, stairs: &[(16.9, 12)], blocks: &[("deck", [0.0, 0.0, 22.5], [3.0, 3.0, 4.0], "structure")], ..EMPTY },
    Lane { sign: "ALL IN ONE LINE", left: 72.0, ladders: &[[-0.9, 0.0, 57.46]], blocks: &[
        ("beam", [0.0, 1.0, 10.0], [4.0, 1.6, 0.6], "timber"),
        ("left post", [2.15, 0.0, 10.0], [0.3, 2.6, 0.6], "structure"), ("right post", [-2.15, 0.0, 10.0], [0.3, 2.6, 0.6], "structure"),
        ("fence", [0.0, 0.0, 15.0], [4.0, 1.0, 0.3], "vaultable"),
        ("high wall", [0.0, 0.0, 21.0], [4.0, 1.9, 0.12], "vaultable"),
        ("block", [0.0, 0.0, 31.0], [4.0, 2.9, 6.0], "vaultable"), ("screen", [0.9, 2.9, 28.3], [2.2, 2.5, 0.2], "structure"),
        ("far side", [0.0, 0.0, 39.5], [4.0, 4.4, 5.0], "vaultable"), ("parapet", [0.0, 4.4, 41.85], [4.0, 1.0, 0.3], "vaultable"),
        ("terrace", [0.0, 0.0, 45.5], [4.0, 3.0, 7.0], "structure"),
        ("tower", [0.0, 0.0, 59.5], [4.0, 3.0, 4.0], "structure"),
    ], ..EMPTY },
];

/// Returns the signs.
pub fn place(level: &mut Level) -> Outcome<Vec<(&'static str, Vec3)>> {
    level.begin_group("Lanes");
    level.block("Floor of the lanes", Vec3::new(50.0, -1.0, 32.0), [56.0, 1.0, 90.0], "floor")?;
    for lane in &LANES {
        let (title, at) = (title(lane.sign), |point: [f32; 3]| Vec3::from(point) + Vec3::x() * lane.left);
        level.begin_group(&format!("{title} lane"));
        for &(name, underside, size, material) in lane.blocks {
            level.block(&format!("{title} {name}"), at(underside), size, material)?;
        }
        for &(start, steps) in lane.stairs {
            level.stairs(at([0.0, 0.0, start]), Vec3::z(), 3.0, steps, 0.25)?;
        }
        for &foot in lane.ladders {
            level.place("ladder", "Ladder", at(foot), 0.0)?;
        }
        lane.goal.map(|goal| level.place("goal", &format!("{title} goal"), at(goal), 0.0)).transpose()?;
    }
    Ok(Vec::from(LANES.map(|lane| (lane.sign, Vec3::new(lane.left, 0.0, 3.4)))))
}
