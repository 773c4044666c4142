//! Lets an enemy's brain drive its actor.

use super::{actor::Actor, shared::Shared};
use crate::{
    combat::Bout,
    debug_view::{Sketch, palette, sketch_hit_boxes, sketch_path, sketch_sight},
    enemy::Situation,
    math::UP,
    motor::{Drive, Surroundings},
    navigation::{Command, Traveller},
};

impl Actor {
    /// The drive that its brain asks for, if it has a brain and a navmesh to use it on.
    pub(super) fn follow_brain(&mut self, around: Surroundings, shared: &mut Shared, dt: f32) -> Option<Drive> {
        if let Some(kit) = &self.blueprint.melee {
            let in_combat = self.brain.as_ref().is_some_and(|brain| brain.target().is_some());
            self.fighter.tick(kit, self.health as f32 / self.blueprint.health as f32, in_combat, dt);
        }
        let (brain, settings) = self.brain.as_mut().zip(self.blueprint.enemy.as_ref()).filter(|_| self.health > 0)?;
        let (navigator, kit) =
            (shared.navigator.as_mut()?, self.blueprint.vault.as_ref().filter(|_| self.veto.is_none()));
        let traveller =
            &mut Traveller { node: self.node, body: &mut self.body, around, kit, kinds: &settings.links, navigator };
        let melee = self
            .blueprint
            .melee
            .as_ref()
            .zip(self.blueprint.rig.as_ref())
            .map(|(kit, rig)| (kit, rig, &mut self.fighter));
        let now = &mut Situation {
            settings,
            traveller,
            melee,
            turns: &mut shared.turns,
            targets: &shared.targets,
            events: &mut self.events,
        };
        brain.think(now, dt);
        if self.vault.is_some() {
            brain.agent.hold_turn(now.traveller.navigator, self.node);
            return None;
        }
        if now.melee.as_ref().is_some_and(|(.., fighter)| fighter.playing().is_some()) {
            return None;
        }
        match brain.act(now, dt) {
            Command::Go(drive) => Some(drive),
            Command::Jump(drive) => {
                self.jump(around);
                Some(drive)
            }
            Command::Vault(attempt) => {
                self.take_up(around, *attempt);
                None
            }
        }
    }

    /// Plays its summon or attack, and says whether that has moved the body.
    pub(super) fn fight(&mut self, around: Surroundings, shared: &mut Shared, dt: f32) -> bool {
        let Some(brain) = self.brain.as_mut().filter(|_| self.fighter.playing().is_some()) else { return false };
        let Some((kit, rig)) = self.blueprint.melee.as_ref().zip(self.blueprint.rig.as_ref()) else {
            self.interrupt();
            return false;
        };
        let target = shared.targets.iter().find(|target| Some(target.node) == brain.target()).map(|target| target.feet);
        let (victims, blows) = (&shared.victims[..], &mut shared.blows);
        let bout = &mut Bout { node: self.node, kit, rig, body: &mut self.body, around, target, victims, blows };
        self.fighter.step(bout, dt, &mut self.events);
        if self.fighter.attack().is_none() {
            brain.end_attack(&mut self.events);
        }
        true
    }

    /// Its rest, and the attacks that are cooling down, a line each.
    fn waits(&self) -> String {
        let strikes = self.blueprint.melee.iter().flat_map(|kit| &kit.strikes);
        let cooling = strikes.map(|strike| strike.name.as_str()).zip(&self.fighter.cooldowns);
        let waits = [("Resting", &self.fighter.rest)].into_iter().chain(cooling).filter(|(_, seconds)| **seconds > 0.0);
        waits.map(|(name, seconds)| format!("\n{name} {seconds:.1} s")).collect()
    }

    pub(super) fn sketch_mind(&self, sketch: &mut Sketch, shared: &Shared) {
        let Some((brain, settings)) = self.brain.as_ref().zip(self.blueprint.enemy.as_ref()) else { return };
        let feet = self.body.position;
        let words = format!("{}: {}{}", self.name, brain.state().as_ref(), self.waits());
        if let Some(((run, time), (kit, rig))) =
            self.fighter.attack().zip(self.blueprint.melee.as_ref().zip(self.blueprint.rig.as_ref()))
            && run.strike.window_at(time).is_some()
        {
            sketch_hit_boxes(sketch, kit.hit_boxes(rig, &run.strike, &self.poser.posed), true);
        }
        sketch.labels.push((feet + UP * *self.blueprint.motor.height, words, palette::VAULT_START));
        if self.is_alive() {
            sketch_sight(sketch, settings, feet, self.body.yaw);
        }
        if let Some((destination, navigator)) = brain.agent.destination.zip(shared.navigator.as_ref()) {
            sketch_path(sketch, feet, brain.agent.route.points(navigator), destination);
        }
    }
}
