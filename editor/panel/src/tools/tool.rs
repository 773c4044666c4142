//! What every tool can do.

use crate::open_scene::OpenScene;
use fyrox::core::algebra::Vector2;
use traceur::{
    internal::Sketch,
    math::{DOWN, UP, Vec3},
};

/// The side of the grid that things snap to, in metres.
const GRID: f32 = 0.5;
/// The mouse has been dragged once it has gone this many pixels.
const CLICK: f32 = 6.0;

/// The mouse over the view, in the view's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Mouse {
    pub at: Vector2<f32>,
    /// Where its button went down, while that is held and as it is let go.
    pub held_from: Option<Vector2<f32>>,
    pub snaps: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum After {
    GoOn,
    PutDown,
}

pub trait Tool {
    /// What to do with it, for the foot of the view.
    fn hint(&self, open: &OpenScene) -> String;

    /// The button has been let go.
    fn release(&mut self, open: &mut OpenScene, mouse: Mouse) -> Result<After, String>;

    /// Draws what letting go would do.
    fn sketch(&self, open: &OpenScene, mouse: Mouse, sketch: &mut Sketch);

    /// The R key has been pressed.
    fn turn(&mut self) {}
}

impl Mouse {
    /// Where a drag began, if this is one.
    pub fn dragged_from(&self) -> Option<Self> {
        self.held_from.filter(|from| (from - self.at).norm() > CLICK).map(|at| Self { at, ..*self })
    }

    /// The surface under it.
    pub fn spot(&self, open: &OpenScene) -> Vec3 {
        let spot = open.spot_along(open.ray(self.at));
        let snapped = self.snapped(spot);
        // The grid must not take it off a ledge, or into a wall.
        let ground =
            |point: Vec3| open.solids().ray(point + UP * 0.35, DOWN, 0.7).map(|hit| (hit.point, hit.depth.is_none()));
        match (ground(spot), ground(snapped)) {
            (_, Some((point, true))) => point,
            (None, None) => snapped,
            _ => spot,
        }
    }

    /// The point under it at some height.
    pub fn on_plane(&self, open: &OpenScene, height: f32) -> Option<Vec3> {
        let ray = open.ray(self.at);
        let distance = Some((height - ray.origin.y) / ray.dir.y).filter(|distance| (0.0..500.0).contains(distance))?;
        Some(self.snapped(ray.origin + ray.dir * distance))
    }

    fn snapped(&self, point: Vec3) -> Vec3 {
        let snap = |value: f32| if self.snaps { (value / GRID).round() * GRID } else { value };
        Vec3::new(snap(point.x), point.y, snap(point.z))
    }
}
