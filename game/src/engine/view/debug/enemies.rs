//! Draws what an enemy sees and where it is going.

use super::{Sketch, palette};
use crate::{
    math::{UP, Vec3, forward},
    sim::{ai::enemy::Enemy, collision::shapes::Capsule},
};

/// Adds the ring or the cone within which an enemy sees, and the ring within which it hears one who runs.
pub fn sketch_senses(sketch: &mut Sketch, enemy: &Enemy, feet: Vec3, yaw: f32) {
    const PARTS: u8 = 32;
    if !*enemy.follow_player {
        return;
    }
    let apex = (*enemy.view_angle < 360.0).then_some(feet);
    let angles = (0..=PARTS).map(|part| (f32::from(part) / f32::from(PARTS) - 0.5) * enemy.view_angle.to_radians());
    let rim = angles.map(|angle| feet + forward(yaw + angle) * *enemy.sight_radius);
    sketch.path(&Vec::from_iter(apex.into_iter().chain(rim).chain(apex)), palette::SIGHT, 1.5);
    if *enemy.vigilance.hears_running > 0.0 {
        sketch.ring(feet, *enemy.vigilance.hears_running, palette::SAMPLE, 1.5);
    }
}

/// Adds a path from the feet, and a straight line to the destination.
pub fn sketch_path(sketch: &mut Sketch, feet: Vec3, points: impl Iterator<Item = Vec3>, destination: Vec3) {
    sketch.line(feet + UP, destination, palette::DESTINATION, 1.5);
    sketch.dot(destination, palette::DESTINATION, 4.0);
    sketch.path(&[feet].into_iter().chain(points).collect::<Vec<_>>(), palette::PATH, 3.0);
}

/// Adds hit boxes, in red while they are live.
pub fn sketch_hit_boxes(sketch: &mut Sketch, hit_boxes: impl Iterator<Item = Capsule>, live: bool) {
    let color = if live { palette::DESTINATION } else { palette::MISS };
    for hit_box in hit_boxes {
        sketch.capsule(hit_box, color);
        sketch.line(hit_box.ends[0], hit_box.ends[1], color, 3.0);
        sketch.dot(hit_box.ends[1], color, 4.0);
    }
}
