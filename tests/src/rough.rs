//! Makes a plain level as untidy as a real one, and leaves its tops and their edges where they are.

use crate::Level;
use serde_json::{Value, json};
use std::path::Path;
use traceur::math::Vec3;

/// Where a pipe or a slot is: beside one who runs straight at a wall, and in the way of one who shimmies.
const ASIDE: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Roughness {
    Lean,
    Plinth,
    Pipe,
    Overhang,
    Slot,
    Seams,
    Triangles,
}

impl Roughness {
    /// Roughens the last box that is no ladder. `size` is from 0 to 1, and `file` is for a model.
    pub fn apply(self, level: &Level, size: f32, file: &Path) -> Level {
        let mut boxes = level.0["boxes"].as_array().unwrap().clone();
        let ladders = Vec::from_iter(boxes.extract_if(.., |block| block["kind"] == "ladder"));
        let with = |boxes: &[Value]| level.clone().set("boxes", boxes);
        let (low, high) = corners(boxes.last().unwrap());
        let (whole, rest) = (with(&boxes), with(&boxes[..boxes.len() - 1]));
        // Nothing stands out so far as to touch the player where it starts, or to bury a ladder.
        let room = if ladders.is_empty() { low.z.abs() - 0.32 } else { 0.09 };
        let stands = low.y <= level.0["player"]["position"][1].as_f64().unwrap() as f32;
        let rough = match self {
            Self::Lean | Self::Plinth if !stands => whole,
            Self::Lean => {
                let out = ((high.y - low.y) * (8.0 * size).to_radians().tan()).min(room).min(0.34);
                leaning(leaning(whole, [low, high], low.z, -out), [low, high], high.z, out)
            }
            Self::Plinth => {
                let (out, top) = ((0.03 + 0.2 * size).min(room), low.y + (high.y - low.y) * (0.9 - 0.6 * size));
                whole.slab("plinth", [low.x, low.y, low.z - out], [high.x, top, low.z])
            }
            Self::Pipe => {
                let (width, short) = (0.04 + 0.11 * size, (0.5 * (1.0 - size)).min((high.y - low.y) / 2.0));
                whole.slab("pipe", [ASIDE, low.y, low.z - width], [ASIDE + width, high.y - short, low.z])
            }
            Self::Overhang => {
                // A wall under an eave that is over the head must itself be within the vault key's reach.
                let in_reach = if low.z < 1.5 { 1.48 - low.z } else { f32::MAX };
                let (back, under) = ((0.5 * size).min(high.z - low.z - 0.04).min(in_reach), high.y - 0.1);
                rest.slab("wall", [low.x, low.y, low.z + back], [high.x, under, high.z]).slab(
                    "eave",
                    [low.x, under, low.z],
                    high.into(),
                )
            }
            Self::Slot => rest.slab("right", low.into(), [ASIDE, high.y, high.z]).slab(
                "left",
                [ASIDE + 0.01 + 0.2 * size, low.y, low.z],
                high.into(),
            ),
            Self::Seams => boxes.iter().fold(with(&[]), |level, block| tiled(level, block, size)),
            Self::Triangles => {
                boxes.iter().fold(with(&[]), |level, block| tiled(level, block, size)).as_triangles(file)
            }
        };
        ladders.into_iter().fold(rough, |level, ladder| level.push("boxes", ladder))
    }
}

fn corners(block: &Value) -> (Vec3, Vec3) {
    let [center, size] = ["center", "size"].map(|field| serde_json::from_value::<Vec3>(block[field].clone()).unwrap());
    (center - size / 2.0, center + size / 2.0)
}

/// A board from the top edge of a face to some way out from its foot.
fn leaning(level: Level, [low, high]: [Vec3; 2], face: f32, out: f32) -> Level {
    const THICKNESS: f32 = 0.04;
    let (height, side) = (high.y - low.y, out.signum());
    let (length, lean) = (height.hypot(out), (-out / height).atan());
    let inward = Vec3::new(0.0, lean.sin(), -lean.cos()) * side * THICKNESS / 2.0;
    let center = Vec3::new((low.x + high.x) / 2.0, low.y + height / 2.0, face + out / 2.0) + inward;
    let size = [high.x - low.x, length, THICKNESS];
    level.push("boxes", json!({"name": "batter", "center": center, "size": size, "pitch": lean.to_degrees()}))
}

/// A box in eight parts, with one seam near the player's path.
fn tiled(level: Level, block: &Value, size: f32) -> Level {
    let (low, high) = corners(block);
    let cut = Vec3::new(
        0.3 * (1.0 - size),
        high.y - (high.y - low.y) * (0.1 + 0.5 * size),
        low.z.max(0.0) + (0.02 + size).min((high.z - low.z.max(0.0)) / 2.0),
    );
    (0..8).fold(level, |level, part: usize| {
        let side = |axis: usize| if part >> axis & 1 == 0 { [low[axis], cut[axis]] } else { [cut[axis], high[axis]] };
        level.slab("tile", [0, 1, 2].map(|axis| side(axis)[0]), [0, 1, 2].map(|axis| side(axis)[1]))
    })
}
