//! The script through which game code drives a character and reads its state.

use super::{Blow, ClipPlay, Damage, Intent, Order, Press, Request, Status};
use crate::{data::Live, math::Vec3, settings::prelude::*, sim::character::LayerPlay};
use serde::{Deserialize, Serialize};
use std::{any::Any, sync::Arc};

/// Makes a kinematic rigid body a character. It needs a Motor beside it, and a capsule collider
/// as a child. The node's origin is at the feet, and it faces +Z.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b702")]
#[visit(optional)]
pub struct Character {
    /// Health at the start, and the most that healing gives, in points. The character dies at 0.
    #[reflect(min_value = 1.0, max_value = 1000000000.0)]
    pub health: InheritableVariable<u32>,
    /// Characters of different teams fight each other. Left empty, it is "enemy" with an Enemy script,
    /// "player" with a Player script, and otherwise none: anyone can hurt it, and nobody seeks it out.
    pub team: InheritableVariable<String>,
    /// How fast its time runs, on top of the Director's. At 0 it is frozen.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub time_scale: InheritableVariable<f32>,
    /// Its node is removed when it has been dead for this many seconds. At 0 it stays, as a player always does.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub remove_after: InheritableVariable<f32>,
    /// What the character wants to do. The Player script writes it from the keys.
    #[reflect(hidden)]
    pub intent: Intent,
    #[reflect(hidden)]
    pub(crate) mailbox: Live<Mailbox>,
    /// What its status is until the Director has written one.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) first_status: Status,
    /// What the engine's side has in place of its model's nodes, if it has taken those out.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) model: Option<Arc<dyn Any + Send + Sync>>,
}

/// What passes between game code and the Director.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mailbox {
    pub status: Status,
    pub requests: Vec<Request>,
    pub vetoes: Vec<Veto>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Veto {
    /// The name of a move or of an action.
    pub name: String,
    pub cause: String,
}

impl Default for Character {
    fn default() -> Self {
        Self {
            health: 100.into(),
            team: String::new().into(),
            time_scale: 1.0.into(),
            remove_after: 10.0.into(),
            intent: Intent::default(),
            mailbox: Live::default(),
            first_status: Status::default(),
            model: None,
        }
    }
}

/// Two are equal if the settings that make up a character are.
impl PartialEq for Character {
    fn eq(&self, other: &Self) -> bool {
        // Comparing the bytes of two empty texts takes the processor as long as all the rest of a character's settings.
        let has_same_team = self.team.is_empty() && other.team.is_empty() || self.team == other.team;
        self.health == other.health && has_same_team && self.remove_after == other.remove_after
    }
}

/// Each request takes effect in the Director's next tick.
impl Character {
    /// The character's state after the last tick, or as it will start.
    pub fn status(&self) -> &Status {
        if self.mailbox.status == Status::default() { &self.first_status } else { &self.mailbox.status }
    }

    /// Presses a button for it.
    pub fn press(&mut self, press: Press) {
        self.ask(Request::Press(press));
    }

    /// Puts its feet at a world position, at rest, and ends whatever it was doing.
    pub fn teleport(&mut self, position: Vec3) {
        self.ask(Request::Teleport(position));
    }

    /// Turns it at once to a yaw, in radians to the left of +Z. A player's view turns too.
    pub fn face(&mut self, yaw: f32) {
        self.ask(Request::Face(yaw));
    }

    /// Sets its velocity over the ground. It then speeds up or brakes toward its intent as usual.
    pub fn push(&mut self, velocity: Vec3) {
        self.ask(Request::Push(velocity));
    }

    /// Adds to its velocity in any direction, and ends whatever it was doing.
    pub fn add_velocity(&mut self, velocity: Vec3) {
        self.ask(Request::AddVelocity(velocity));
    }

    /// Hurts it, as sending it the [`Damage`] message does.
    pub fn damage(&mut self, damage: Damage) {
        self.ask(Request::Damage(damage));
    }

    /// Hits it with a blow, to which it reacts, and then with damage.
    pub fn strike(&mut self, blow: Blow, damage: Damage) {
        self.ask(Request::Hit(blow, damage));
    }

    /// Has its opponents hear it within some metres.
    pub fn make_noise(&mut self, radius: f32) {
        self.ask(Request::MakeNoise(radius));
    }

    /// Gives it health, up to [`Self::health`]. That revives the dead.
    pub fn heal(&mut self, amount: u32) {
        self.ask(Request::Heal(amount));
    }

    /// Hurts or heals it by as much as leaves it with this health. No script can change that, as one can [`Self::damage`].
    pub fn set_health(&mut self, health: u32) {
        self.ask(Request::SetHealth(health));
    }

    /// Gives its controller an order.
    pub fn order(&mut self, order: Order) {
        self.ask(Request::Order(order));
    }

    /// Plays a clip in place of whatever it was doing, as the action `play`.
    pub fn play(&mut self, clip: ClipPlay) {
        self.ask(Request::Play(clip));
    }

    /// Plays a clip over whatever else it does, as [`Pawn::play_layer`](crate::Pawn::play_layer) says.
    pub fn play_layer(&mut self, layer: LayerPlay) {
        self.ask(Request::PlayLayer(layer));
    }

    /// Fades out the layer that plays a clip.
    pub fn stop_layer(&mut self, clip: &str) {
        self.ask(Request::StopLayer(clip.to_owned()));
    }

    /// Ends the action under way.
    pub fn interrupt(&mut self) {
        self.ask(Request::Interrupt);
    }

    /// Removes its node. Removing that yourself ends its action just as well.
    pub fn despawn(&mut self) {
        self.ask(Request::Despawn);
    }

    /// Forbids the move or action of a name, such as `vault`, `jump`, `fire` or one of your own, until [`Self::lift_veto`] is
    /// called with the same cause, such as "stamina". The cause appears in the refusal.
    pub fn veto_move(&mut self, name: &str, cause: &str) {
        self.mailbox.vetoes.retain(|veto| veto.name != name || veto.cause != cause);
        self.mailbox.vetoes.push(Veto { name: name.to_owned(), cause: cause.to_owned() });
    }

    /// Ends the vetoes of one cause. Others stay in force.
    pub fn lift_veto(&mut self, cause: &str) {
        self.mailbox.vetoes.retain(|veto| veto.cause != cause);
    }

    /// Asks anything that the functions above do.
    pub fn ask(&mut self, request: Request) {
        self.mailbox.requests.push(request);
    }
}
