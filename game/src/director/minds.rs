//! Lets an enemy's brain drive its actor.

use super::{actor::Actor, shared::Shared};
use crate::{
    debug_view::{Sketch, palette, sketch_path, sketch_sight},
    enemy::Situation,
    math::UP,
    motor::{Drive, Surroundings},
    navigation::{Command, Traveller},
};

impl Actor {
    /// The drive that its brain asks for, if it has a brain and a navmesh to use it on.
    pub(super) fn follow_brain(&mut self, around: Surroundings, shared: &mut Shared, dt: f32) -> Option<Drive> {
        let (brain, settings) = self.brain.as_mut().zip(self.blueprint.enemy.as_ref()).filter(|_| self.health > 0)?;
        let (navigator, kit) =
            (shared.navigator.as_mut()?, self.blueprint.vault.as_ref().filter(|_| self.veto.is_none()));
        let traveller =
            &mut Traveller { node: self.node, body: &mut self.body, around, kit, kinds: &settings.links, navigator };
        let now = &mut Situation { settings, traveller, targets: &shared.targets, events: &mut self.events };
        brain.think(now, dt);
        if self.vault.is_some() {
            brain.agent.hold_turn(now.traveller.navigator, self.node);
            return None;
        }
        match brain.act(now, dt) {
            Command::Go(drive) => Some(drive),
            Command::Jump(drive) => {
                self.jump(around.motor);
                Some(drive)
            }
            Command::Vault(attempt) => {
                self.take_up(*attempt);
                None
            }
        }
    }

    pub(super) fn sketch_mind(&self, sketch: &mut Sketch, shared: &Shared) {
        let Some((brain, settings)) = self.brain.as_ref().zip(self.blueprint.enemy.as_ref()) else { return };
        let feet = self.body.position;
        let words = format!("{}: {}", self.name, brain.state().as_ref());
        sketch.labels.push((feet + UP * *self.blueprint.motor.height, words, palette::VAULT_START));
        if self.is_alive() {
            sketch_sight(sketch, settings, feet, self.body.yaw);
        }
        if let Some((destination, navigator)) = brain.agent.destination.zip(shared.navigator.as_ref()) {
            sketch_path(sketch, feet, brain.agent.route.points(navigator), destination);
        }
    }
}
