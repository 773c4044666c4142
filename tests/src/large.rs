//! Levels of any size.

use crate::Level;
use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use serde_json::json;

/// A floor, and on it boxes of all sizes that can be vaulted, mantled or jumped onto, 3 m apart. The origin is clear.
pub fn boxes(count: usize) -> Level {
    let (side, random) = ((count as f32).sqrt().ceil(), &mut StdRng::seed_from_u64(1));
    let floor = Level::empty().slab(
        "floor",
        [-1.5 * side - 6.0, -1.0, -1.5 * side - 6.0],
        [1.5 * side + 6.0, 0.0, 1.5 * side + 6.0],
    );
    (1..count).fold(floor, |level, index| {
        let [x, z] = [index % side as usize, index / side as usize]
            .map(|place| 3.0 * (place as f32 - (side / 2.0).floor()) + 1.5);
        let [size, yaw] = [json!([(); 3].map(|()| random.gen_range(0.5..1.5))), json!(random.gen_range(0.0..90.0))];
        level.push(
            "boxes",
            json!({"name": "box", "center": [x, size[1].as_f64().unwrap() / 2.0, z], "size": size, "yaw": yaw}),
        )
    })
}

/// Adds floors of 20 by 20 m round a point, 3 m apart, each with a fence, a crate and a wall.
pub fn tower(level: Level, floors: usize, [x, z]: [f32; 2]) -> Level {
    (0..floors).map(|floor| 3.0 * floor as f32).fold(level, |level, y| {
        level
            .slab("floor", [x - 10.0, y - 0.3, z - 10.0], [x + 10.0, y, z + 10.0])
            .slab("fence", [x - 5.0, y, z + 2.85], [x + 5.0, y + 1.0, z + 3.15])
            .slab("crate", [x - 5.0, y, z - 5.0], [x - 3.0, y + 0.8, z - 3.0])
            .slab("wall", [x + 4.85, y, z - 7.0], [x + 5.15, y + 2.7, z + 1.0])
    })
}
