//! What a character is asked to do, by game code and by its controller.

use crate::{
    data::{Name, read_name, visit_live},
    math::{Quat, Vec3, flat, flat_direction, is_finite, turned, yaw_of},
    sim::Id,
};
use fyrox::core::visitor::prelude::*;
use serde::{Deserialize, Serialize};

/// What a character is asked to keep doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Intent {
    /// The world direction to move in. Length 1 is a full run.
    pub movement: Vec3,
    /// Whether it aims its weapon.
    pub aim: bool,
    /// Whether crouch is held.
    pub crouch: bool,
    /// Whether block is held.
    pub block: bool,
}

impl Visit for Intent {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        visit_live(self, name, visitor)
    }
}

/// A button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Press {
    /// Vault, or say why not.
    Vault,
    /// Vault if possible, and jump otherwise.
    Jump,
    /// Use the weapon that it holds.
    Fire,
    /// Strike with Melee, or first summon the sword.
    Attack,
    /// Start the move that has this [`NAME`](crate::Move::NAME).
    Move(#[serde(deserialize_with = "read_name")] Name),
    /// Roll out of the way.
    Dodge,
    /// Strike with Melee, slowly and hard.
    Heavy,
    /// Fill the magazine of the weapon that it holds.
    Reload,
}

/// An order for an enemy. It stands until the next one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Order {
    /// Run to a point whoever is in sight, and stay there until it has a target.
    GoTo(Vec3),
    /// Stay near a node, and come back to it after each fight.
    Follow(Id),
    /// Pursue and fight a node, seen or not, until that is dead or gone.
    Attack(Id),
    /// Stand still, and take no target.
    Stop,
    /// Go back to its own settings.
    Resume,
}

/// Where a character looks, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// To the left of +Z.
    pub yaw: f32,
    /// Above level.
    pub pitch: f32,
}

impl Look {
    /// The look along a direction.
    pub fn along(direction: Vec3) -> Self {
        Self { yaw: yaw_of(direction), pitch: libm::atan2f(direction.y, flat(direction).norm()) }
    }

    /// The rotation that takes +Z to it.
    pub fn rotation(self) -> Quat {
        turned(self.yaw) * Quat::from_axis_angle(&Vec3::x_axis(), -self.pitch)
    }
}

/// A clip for a character to play, with its root motion and its spans.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClipPlay {
    /// The clip's name in the Animation Player. Collision is off in its span `Flying`.
    pub clip: String,
    /// Where its root motion is bent to.
    pub targets: Vec<WarpPoint>,
}

/// A place for the feet to be at the end of a span.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WarpPoint {
    /// The span in which the motion is bent.
    pub span: String,
    /// The place, in the world.
    pub position: Vec3,
    /// The facing to have there, in radians.
    pub yaw: f32,
}

impl ClipPlay {
    /// A clip as it was animated.
    pub fn new(clip: &str) -> Self {
        Self { clip: clip.to_owned(), targets: Vec::new() }
    }

    /// Bends it so that, as `span` ends, the feet are at `position` and it faces `yaw`.
    pub fn warped(mut self, span: &str, position: Vec3, yaw: f32) -> Self {
        self.targets.push(WarpPoint { span: span.to_owned(), position, yaw });
        self
    }
}

/// What a controller wants of its character in one step. Keys and brains give the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Commands {
    /// The level velocity to reach, in metres a second.
    pub velocity: Vec3,
    /// The yaw to turn toward.
    pub facing: Option<f32>,
    /// It turns to `facing` quickly, as it must to keep up with a view.
    pub strafes: bool,
    /// Where it looks and aims, if not straight ahead or along a player's view.
    pub look: Option<Look>,
    /// Whether it aims its weapon.
    pub aim: bool,
    /// The buttons that are pressed in this step.
    pub presses: Vec<Press>,
    /// Whom it is fighting.
    pub target: Option<Id>,
    /// Which of Melee's attacks [`Press::Attack`] starts, if Melee is not to choose.
    pub attack: Option<usize>,
    /// A clip to start.
    pub play: Option<ClipPlay>,
    /// The highest kerb that it takes as a step, in metres.
    pub kerb: f32,
    /// A velocity that takes the place of the body's at once, to stop at a brink.
    pub slowed_to: Option<Vec3>,
    /// Where it is about to come down. That place is solid to others, and whoever is there is shouldered aside. An action
    /// that flies sets it in each step.
    pub landing: Option<Vec3>,
    /// Whether crouch is held.
    pub crouch: bool,
    /// The height to lower its capsule to. With none it stands as soon as there is room.
    pub height: Option<f32>,
    /// It is on a route, so it takes hold of no ledge or ladder that it only happens to meet.
    pub keeps_to_route: bool,
    /// The end of the link that it is crossing, if that was planned or is a leap.
    pub bound_for: Option<Vec3>,
    /// Whether block is held.
    pub block: bool,
    /// Which of its Arsenal's weapons to hold, counted from 0. A player's is chosen by its Player script instead.
    pub weapon: u16,
}

impl Commands {
    /// What an intent comes to for a character that runs at some speed.
    pub fn of(intent: Intent, run_speed: f32) -> Self {
        let movement =
            if is_finite(intent.movement) { flat(intent.movement).cap_magnitude(1.0) } else { Vec3::zeros() };
        let facing = flat_direction(movement).map(yaw_of);
        let Intent { aim, crouch, block, .. } = intent;
        Self { velocity: movement * run_speed, facing, aim, crouch, block, ..Self::default() }
    }

    /// Removes a press, and says whether it was there.
    pub fn take(&mut self, press: Press) -> bool {
        self.presses.extract_if(.., |own| *own == press).count() > 0
    }

    /// One NaN from a controller would lose the body for good.
    pub(crate) fn drop_what_is_not_finite(&mut self) {
        self.velocity = Some(self.velocity).filter(|&velocity| is_finite(velocity)).unwrap_or_default();
        self.facing = self.facing.filter(|yaw| yaw.is_finite());
        self.look = self.look.filter(|look| (look.yaw + look.pitch).is_finite());
        self.slowed_to = self.slowed_to.filter(|&velocity| is_finite(velocity));
        self.height = self.height.filter(|height| height.is_finite());
        self.bound_for = self.bound_for.filter(|&end| is_finite(end));
    }
}
