//! Walls that are askew to the navmesh's grid, and so leave it less room.

use crate::Level;
use serde_json::json;
use traceur::math::{Vec3, turned};

const YAW: f32 = 30.0;

pub fn askew([x, z]: [f32; 2]) -> Vec3 {
    turned(YAW.to_radians()) * Vec3::new(x, 0.0, z)
}

pub fn wall(level: Level, name: &str, [[x, z], [to_x, to_z]]: [[f32; 2]; 2]) -> Level {
    let center = askew([x.midpoint(to_x), z.midpoint(to_z)]) + Vec3::y() * 3.0;
    level.push("boxes", json!({"name": name, "center": center, "size": [to_x - x, 6, to_z - z], "yaw": YAW}))
}
