//! One play of a scene: who is in it, who has been hurt, and whether it is won or lost.

use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use std::path::PathBuf;
use traceur::{
    Ammunition, Character, Checkpoint, Director, Enemy, EnemyState, Finish, Motor, Player, Questions, Spawner, Status,
    Weapon, math::Vec3,
};

/// Whoever falls this fast has left the level, unless its Motor says when it has.
const LOST_SPEED: f32 = 25.0;

/// A character as the HUD shows it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vitals {
    pub node: Handle<Node>,
    pub health: u32,
    pub full_health: u32,
    /// The health that its bar still shows, which drains toward the real one.
    pub shown: f32,
    pub since_hurt: f32,
    pub state: Option<EnemyState>,
    pub position: Vec3,
    /// The way to whatever last hurt it, if that is known.
    pub hurt_from: Option<Vec3>,
    /// That of its body, in metres.
    pub height: f32,
    /// Whom it is fighting, or is locked on to.
    pub target: Option<Handle<Node>>,
    /// How near an enemy is to being sure of an intruder, from 0 to 1.
    pub suspicion: f32,
    /// Whether an enemy is attacking, or is taking aim.
    pub is_threatening: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// Every enemy is dead, in a level that has no Finish.
    Won,
    Finished,
    Lost,
}

#[derive(Debug, Default)]
pub struct Round {
    pub player: Option<Vitals>,
    pub enemies: Vec<Vitals>,
    /// Seconds of play, which stop at the outcome.
    pub seconds: f32,
    pub outcome: Option<Outcome>,
    /// Seconds since the outcome.
    pub over_for: f32,
    /// The scene that the Finish names, until it is loaded.
    pub next: Option<PathBuf>,
    /// The checkpoint that the player would come back at, and the seconds since it was reached.
    pub checkpoint: Option<(Handle<Node>, f32)>,
    pub has_finish: bool,
    /// Whether a Finish asks for a clock.
    pub is_timed: bool,
    /// What the player's weapon has left, if it has a magazine.
    pub ammunition: Option<Ammunition>,
    /// The nearest boss that is fighting, with its name.
    pub boss: Option<(Vitals, String)>,
}

impl Round {
    pub fn update(&mut self, graph: &mut Graph, dt: f32) {
        let before = std::mem::take(&mut self.enemies);
        let player = self.player.take();
        for (handle, node) in graph.pair_iter_mut().filter(|(_, node)| node.is_globally_enabled()) {
            let is_player = node.has_script::<Player>();
            let falls_for_ever = node.try_get_script::<Motor>().is_none_or(|motor| *motor.lost_below == 0.0);
            let Some(character) = node.try_get_script_mut::<Character>() else { continue };
            let status = *character.status();
            if falls_for_ever && status.health > 0 && status.velocity.y < -LOST_SPEED {
                character.damage(traceur::Damage::new(status.health, Handle::NONE));
            }
            let earlier = before
                .binary_search_by_key(&handle.index(), |vitals| vitals.node.index())
                .ok()
                .map(|index| before[index])
                .filter(|vitals| vitals.node == handle);
            // A character has no health until its first tick.
            let Some(earlier) = (if is_player { player } else { earlier }).or((status.health > 0).then_some(Vitals {
                node: handle,
                health: status.health,
                full_health: (*character.health).max(status.health),
                shown: status.health as f32,
                since_hurt: f32::INFINITY,
                ..Vitals::default()
            })) else {
                continue;
            };
            let vitals = earlier.after(&status, dt);
            if is_player {
                self.player = Some(vitals);
            } else if vitals.state.is_some() {
                self.enemies.push(vitals);
            }
        }
        let gun = self.player.and_then(|player| Questions::of(graph)?.move_state::<Weapon>(player.node));
        (self.ammunition, self.boss) = (gun.and_then(|gun| gun.ammunition()), self.nearest_boss(graph));
        self.outcome = self.outcome.or(self.follow_pieces(graph, dt));
        *(if self.outcome.is_none() { &mut self.seconds } else { &mut self.over_for }) += dt;
    }

    /// One whose bar is showing keeps it until that has drained.
    fn nearest_boss(&self, graph: &Graph) -> Option<(Vitals, String)> {
        let (player, before) = (self.player?, self.boss.as_ref().map(|(boss, _)| boss.node));
        let is_fighting =
            |own: &&Vitals| own.is_hunting() || Some(own.node) == before && own.health == 0 && own.shown > 0.0;
        let name_of = |own: &Vitals| Some(&*graph[own.node].try_get_script::<Enemy>()?.boss_name);
        let bosses = self.enemies.iter().filter(is_fighting).filter_map(|own| Some((*own, name_of(own)?)));
        let distance = |(own, _): &(Vitals, &String)| (own.position - player.position).norm();
        let nearest = bosses.filter(|(_, name)| !name.is_empty()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map(|(boss, name)| (boss, name.clone()))
    }

    fn follow_pieces(&mut self, graph: &Graph, dt: f32) -> Option<Outcome> {
        let nodes = || graph.linear_iter().filter(|node| node.script_count() > 0 && node.is_globally_enabled());
        let simulation = Director::simulation(graph)?;
        let is_last =
            |&node: &Handle<Node>| simulation.piece::<Checkpoint>(node).is_some_and(|own| own.state.is_last());
        let last = nodes().map(|node| node.handle()).find(is_last);
        self.checkpoint =
            last.map(|last| (last, self.checkpoint.filter(|known| known.0 == last).map_or(0.0, |known| known.1 + dt)));
        let finishes = || nodes().filter_map(|node| simulation.piece::<Finish>(node.handle()));
        self.has_finish = finishes().next().is_some();
        self.is_timed = finishes().any(|finish| *finish.script.is_timed);
        let has_waves_to_come =
            || nodes().filter_map(|node| simulation.piece::<Spawner>(node.handle())).any(|own| !own.has_finished());
        if let Some(finish) = finishes().find(|finish| finish.is_reached() && self.outcome.is_none()) {
            self.next = finish.script.next();
            Some(Outcome::Finished)
        } else if self.player.is_some_and(|player| player.health == 0) && self.checkpoint.is_none() {
            Some(Outcome::Lost)
        } else {
            let is_clear = !self.enemies.is_empty() && self.enemies_left() == 0;
            (is_clear && !self.has_finish && !has_waves_to_come()).then_some(Outcome::Won)
        }
    }

    pub fn enemies_left(&self) -> usize {
        self.enemies.iter().filter(|enemy| enemy.health > 0).count()
    }
}

impl Vitals {
    pub fn is_hunting(&self) -> bool {
        matches!(self.state, Some(EnemyState::Targeting | EnemyState::Attack))
    }

    fn after(self, &Status { health, enemy, position, hurt_from, height, target, .. }: &Status, dt: f32) -> Self {
        let state = enemy.map(|enemy| enemy.state);
        let since_hurt = if health < self.health { 0.0 } else { self.since_hurt + dt };
        let drained = if since_hurt > 0.35 { 0.8 * self.full_health as f32 * dt } else { 0.0 };
        Self {
            health,
            state,
            position,
            hurt_from,
            height,
            target,
            suspicion: enemy.map_or(0.0, |enemy| enemy.suspicion),
            is_threatening: enemy.is_some_and(|enemy| enemy.is_aiming || enemy.state == EnemyState::Attack),
            since_hurt,
            shown: (self.shown - drained).max(health as f32),
            ..self
        }
    }
}
