//! A scenario's box, measured without the product's help.

use fyrox::core::algebra::Rotation3;
use serde_json::Value;
use traceur::math::Vec3;

pub struct Block {
    pub name: String,
    pub source: Value,
    center: Vec3,
    size: Vec3,
    unturn: Rotation3<f32>,
}

impl Block {
    pub fn of(block: &Value) -> Self {
        let [center, size] = ["center", "size"].map(|field| serde_json::from_value(block[field].clone()).unwrap());
        let undo = |field: &str, axis: Vec3| {
            Rotation3::new(-axis * (block[field].as_f64().unwrap_or(0.0) as f32).to_radians())
        };
        let unturn = undo("roll", Vec3::z()) * undo("pitch", Vec3::x()) * undo("yaw", Vec3::y());
        Self {
            name: block["name"].as_str().unwrap_or_default().to_owned(),
            source: block.clone(),
            center,
            size,
            unturn,
        }
    }

    /// It is negative inside.
    pub fn distance_to(&self, point: Vec3) -> f32 {
        let outside = (self.unturn * (point - self.center)).abs() - self.size / 2.0;
        outside.sup(&Vec3::zeros()).norm() + outside.max().min(0.0)
    }
}

/// A point's distance from a scenario's box, negative inside. It shares no code with the kit's casts.
pub fn distance_to(block: &Value, point: Vec3) -> f32 {
    Block::of(block).distance_to(point)
}
