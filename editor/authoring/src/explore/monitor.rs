//! Watches the player after each tick for what must not happen, and tells how the level stands.

use super::ExploreError;
use crate::{check::changes_the_way, scenario::Playthrough};
use fyrox::{
    core::pool::Handle,
    fxhash::hash64,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use traceur::{
    Character, Checkpoint, Finish, Goal, Hazard, LevelEvent, Mode, Motor, NodeName, Pickup, Player, Questions, Spawner,
    Status, Trigger,
    internal::{pieces_of, stages_of},
    math::{DOWN, UP, Vec3},
    settings::correct,
};

/// A body is buried if it is this many metres deep in a solid for this many ticks.
const BURIED_DEPTH: f32 = 0.15;
const BURIED_TICKS: u32 = 120;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fault {
    /// With the body whose edge it went over.
    FellOut(NodeName),
    /// With how many tries there were to get out.
    Trap(u32),
    Buried(NodeName),
    ReachedGoal(NodeName),
    /// A Finish, and the Checkpoints that were left out on the way.
    Skipped(NodeName, Vec<NodeName>),
}

/// A bit for each Checkpoint.
pub(super) type Checkpoints = u128;

/// What a run carries with it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Past {
    pub checkpoints: Checkpoints,
    /// Where it was alive after the last tick.
    feet: Option<Vec3>,
    pub buried_for: u32,
    /// The last point of the level that it was over, and its collider.
    brink: (Vec3, Handle<Node>),
}

impl Past {
    /// Whether what it is over can move. A ride on that may not be one that it can take back.
    pub fn is_over_a_mover(&self, graph: &Graph) -> bool {
        let body =
            graph.try_get_node(self.brink.1).and_then(|collider| graph.try_get_of_type::<RigidBody>(collider.parent()));
        body.is_ok_and(|body| body.body_type() != RigidBodyType::Static)
    }
}

pub(super) enum Sign {
    Finished,
    Fault(Fault, Vec3),
}

#[derive(Clone)]
pub(super) struct Monitor {
    pub player: Handle<Node>,
    pub motor: Motor,
    pub has_finish: bool,
    pub is_first_person: bool,
    /// The pieces and Goals that are worth going to.
    pub lures: Vec<Handle<Node>>,
    pub pieces: Vec<Handle<Node>>,
    bottom: f32,
    forbidden: Vec<(Handle<Node>, f32)>,
    pub checkpoints: Vec<Handle<Node>>,
}

impl Monitor {
    pub fn of(simulation: &Playthrough) -> Result<Self, ExploreError> {
        let (graph, player) = (simulation.graph(), simulation.player());
        let node = graph.try_get_node(player).map_err(|_| ExploreError::NoPlayer)?;
        let nodes = || graph.linear_iter().filter(|node| node.is_globally_enabled());
        let with =
            |has: &dyn Fn(&Node) -> bool| Vec::from_iter(nodes().filter(|node| has(node)).map(|node| node.handle()));
        let forbidden = nodes().filter_map(|node| {
            let mut goal = node.try_get_script::<Goal>().filter(|goal| !*goal.reachable)?.clone();
            correct(&mut goal);
            Some((node.handle(), *goal.radius))
        });
        let is_switch = |node: &Node| node.has_script::<Trigger>() || node.has_script::<Pickup>();
        let matters = |node: &Node| {
            pieces_of(node).next().is_some() && (!is_switch(node) || changes_the_way(graph, node.handle()))
        };
        let is_lure = |node: &Node| matters(node) && !node.has_script::<Hazard>() && !node.has_script::<Spawner>();
        let checkpoints = with(&|node| node.has_script::<Checkpoint>());
        if checkpoints.len() > Checkpoints::BITS as usize {
            return Err(ExploreError::TooManyCheckpoints(checkpoints.len(), Checkpoints::BITS));
        }
        Ok(Self {
            player,
            motor: node.try_get_script().cloned().unwrap_or_default(),
            has_finish: nodes().any(|node| node.has_script::<Finish>()),
            is_first_person: node.try_get_script::<Player>().is_some_and(|own| *own.first_person),
            lures: with(&|node| is_lure(node) || node.has_script::<Goal>()),
            pieces: with(&matters),
            bottom: Questions::of(graph).and_then(|own| own.solids().bottom()).ok_or(ExploreError::NoGround)?,
            forbidden: forbidden.collect(),
            checkpoints,
        })
    }

    pub fn status(&self, graph: &Graph) -> Status {
        let player = graph.try_get_node(self.player).ok().and_then(|node| node.try_get_script::<Character>());
        player.map(|own| *own.status()).unwrap_or_default()
    }

    /// A number for how the pieces stand, as far as that opens or shuts any way.
    pub fn state(&self, graph: &Graph) -> u64 {
        self.nodes(graph).flat_map(|node| stages_of(graph, node)).fold(0, |state, (stage, _)| hash64(&(state, stage)))
    }

    /// Whether a door is on its way, or a wave is to come.
    pub fn is_changing(&self, graph: &Graph) -> bool {
        self.nodes(graph).flat_map(|node| stages_of(graph, node)).any(|(_, is_changing)| is_changing)
    }

    /// Those whose sensors the player is in.
    pub fn checkpoints_at(&self, graph: &Graph, feet: Vec3) -> Checkpoints {
        let solids = Questions::of(graph).filter(|_| self.checkpoints.len() > 1).map(|own| own.solids());
        let sensors = solids.into_iter().flat_map(|solids| solids.sensors_at(self.motor.capsule(feet)));
        let pieces = sensors.filter_map(|sensor| graph.find_up(sensor, &mut |above| above.has_script::<Checkpoint>()));
        pieces
            .filter_map(|(piece, _)| self.checkpoints.iter().position(|own| *own == piece))
            .fold(0, |all, bit| all | 1 << bit)
    }

    /// `was_alive` is as of the tick before. One whom a Hazard has killed may go on falling.
    pub fn observe(&self, simulation: &Playthrough, past: &mut Past, was_alive: bool) -> Vec<Sign> {
        let (graph, mut signs) = (simulation.graph(), Vec::new());
        let (status, name) =
            (self.status(graph), |node| graph.try_get_node(node).map(NodeName::of).unwrap_or_default());
        let (feet, Some(solids)) = (status.position, Questions::of(graph).map(|own| own.solids())) else {
            return signs;
        };
        for event in &simulation.level_events {
            match *event {
                LevelEvent::CheckpointReached(node) => {
                    past.checkpoints |= self.checkpoints.iter().position(|own| *own == node).map_or(0, |bit| 1 << bit)
                }
                LevelEvent::Finished(finish) => {
                    let skipped =
                        self.checkpoints.iter().enumerate().filter(|(bit, _)| past.checkpoints >> bit & 1 == 0);
                    let skipped = Vec::from_iter(skipped.map(|(_, node)| name(*node)));
                    signs.extend(
                        (!skipped.is_empty()).then(|| Sign::Fault(Fault::Skipped(name(finish), skipped), feet)),
                    );
                    signs.push(Sign::Finished);
                }
                _ => {}
            }
        }
        let below = solids.ray(feet + UP * *self.motor.radius, DOWN, (feet.y - self.bottom).max(0.0) + 1.0);
        past.brink = match below {
            Some(ground) => (ground.point, ground.collider),
            None if past.brink.1.is_none() && feet.y > self.bottom => (feet, Handle::NONE),
            None => past.brink,
        };
        let is_in_hazard = || {
            let mut sensors = solids.sensors_at(self.motor.capsule(feet)).into_iter();
            sensors.any(|own| graph.find_up(own, &mut |above| above.has_script::<Hazard>()).is_some())
        };
        let lost = Some(*self.motor.lost_below).filter(|own| *own > 0.0).unwrap_or(f32::MAX).min(*self.motor.height);
        if was_alive && feet.y < self.bottom - lost && !is_in_hazard() {
            signs.push(Sign::Fault(Fault::FellOut(NodeName::of_body(graph, past.brink.1)), past.brink.0));
        }
        let body = self.motor.capsule_of(feet, status.height).shrunk(BURIED_DEPTH.min(*self.motor.radius / 2.0));
        let solid = (status.health > 0 && status.mode != Mode::Flying).then(|| solids.overlap(body)).flatten();
        past.buried_for = solid.map_or(0, |_| past.buried_for + 1);
        if let Some(solid) = solid.filter(|_| past.buried_for >= BURIED_TICKS) {
            signs.push(Sign::Fault(Fault::Buried(NodeName::of_body(graph, solid.collider)), feet));
        }
        let before = std::mem::replace(&mut past.feet, Some(feet).filter(|_| status.health > 0));
        for &(goal, radius) in &self.forbidden {
            let is_at =
                |feet: Vec3| graph.try_get_node(goal).is_ok_and(|own| (own.global_position() - feet).norm() <= radius);
            if past.feet.is_some_and(is_at) && !before.is_some_and(is_at) {
                signs.push(Sign::Fault(Fault::ReachedGoal(name(goal)), feet));
            }
        }
        signs
    }

    fn nodes<'a>(&self, graph: &'a Graph) -> impl Iterator<Item = &'a Node> {
        self.pieces.iter().filter_map(|&node| graph.try_get_node(node).ok())
    }
}
