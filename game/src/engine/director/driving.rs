//! Drives a body along its journey, and runs a Mover.

use super::Questions;
use crate::{
    engine::{
        nodes::{set_world_frame, world_frame},
        physics::steady,
        scripts::LevelPiece,
    },
    math::{Isometry, Vec3, is_finite},
    sim::{
        character::Character,
        level::{Journey, Mover, WhenBlocked},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::{ScriptContext, ScriptTrait},
};

/// Each pose is as seen from where the body was placed.
impl Journey {
    /// Where the body was placed, also in a scene that is not running.
    pub fn start(&self, graph: &Graph, body: Handle<Node>) -> Isometry {
        self.start.unwrap_or_else(|| world_frame(graph, &graph[body]))
    }

    /// Makes the body kinematic, and puts it at its first pose, or where it was in a saved game. Call it in `on_start`.
    pub fn begin(&mut self, graph: &mut Graph, body: Handle<Node>, pose: Isometry) {
        let start = self.start(graph, body);
        let Some(own) = graph[body].cast_mut::<RigidBody>().filter(|_| is_sound(&pose)) else { return };
        own.set_body_type(RigidBodyType::KinematicPositionBased);
        if self.start.replace(start).is_none() && pose != Isometry::identity() {
            self.next = Some(steady(graph, body, start * pose));
        }
        // Physics has forgotten where a saved one was on its way to.
        self.next.inspect(|next| set_world_frame(graph, body, next));
    }

    /// Sends the body to a pose in this tick, unless it is to stop for somebody. It says whether it did.
    pub fn go(&mut self, graph: &mut Graph, body: Handle<Node>, pose: Isometry, when_blocked: WhenBlocked) -> bool {
        let Some(start) = self.start.filter(|_| is_sound(&pose)) else { return false };
        let next = steady(graph, body, start * pose);
        let questions = Questions::of(graph).filter(|_| when_blocked != WhenBlocked::SqueezeOut);
        let motion = next * self.next.unwrap_or(start).inverse();
        for victim in questions.map(|questions| questions.squeezed_by(body, motion)).unwrap_or_default() {
            if when_blocked == WhenBlocked::Stop {
                return false;
            }
            let character = graph.try_get_node_mut(victim).ok().and_then(|node| node.try_get_script_mut::<Character>());
            character.into_iter().for_each(|character| character.set_health(0));
        }
        self.next = Some(next);
        graph[body].cast_mut::<RigidBody>().map(|body| body.set_next_kinematic_position(next)).is_some()
    }

    /// Puts the body where it was when this was taken. Call it in [`LevelPiece::restore`].
    pub fn resume(&self, graph: &mut Graph, body: Handle<Node>) {
        if let Some((frame, own)) = self.next.or(self.start).zip(graph[body].cast_mut::<RigidBody>()) {
            own.set_next_kinematic_position(frame);
            set_world_frame(graph, body, &frame);
        }
    }

    /// Has it go on as if its body had been placed at a frame, and says whether that is another.
    #[doc(hidden)]
    pub fn move_to(&mut self, start: Isometry) -> bool {
        let is_other = |own: &Isometry| (own.to_homogeneous() - start.to_homogeneous()).amax() > 1e-3;
        let Some(own) = self.start.filter(is_other) else { return false };
        *self = Self { start: Some(start), next: self.next.map(|next| start * own.inverse() * next) };
        true
    }

    /// Why a node cannot be driven by some travel, if it cannot.
    pub fn fault(node: &Node, travel: Vec3) -> Option<String> {
        match node.is_rigid_body() {
            false => Some("its script moves only a Rigid Body; put it on one".to_owned()),
            true => (!is_sound(&travel.into())).then(|| "its Travel must be finite, and under 10 km".to_owned()),
        }
    }
}

fn is_sound(pose: &Isometry) -> bool {
    pose.translation.vector.norm() < 1e4 && is_finite(pose.rotation.imag())
}

impl LevelPiece for Mover {
    type State = (Journey, f64);

    fn state(&self) -> Self::State {
        (self.journey, *self.seconds)
    }

    fn restore(&mut self, state: Self::State, graph: &mut Graph, node: Handle<Node>) {
        (self.journey, *self.seconds) = state;
        self.journey.resume(graph, node);
    }

    fn faults(&self, graph: &Graph, node: Handle<Node>) -> Vec<String> {
        Vec::from_iter(Journey::fault(&graph[node], *self.travel))
    }

    fn ends(&self, graph: &Graph, node: Handle<Node>) -> Option<[Isometry; 2]> {
        let (start, travel) = (self.journey.start(graph, node), Isometry::from(*self.travel));
        is_sound(&travel).then(|| [start, start * travel])
    }

    fn is_shuttling(&self) -> bool {
        *self.turn_rate == 0.0
    }
}

/// It keeps the time of the physics, which the Director stops and scales.
impl ScriptTrait for Mover {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        self.check_settings(&context.scene.graph, context.handle);
        self.journey.begin(&mut context.scene.graph, context.handle, Isometry::identity());
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let seconds = *self.seconds + f64::from(graph.physics.integration_parameters.dt.unwrap_or(context.dt));
        let pose = self.pose_at(seconds);
        if *graph.physics.enabled && self.journey.go(graph, context.handle, pose, *self.when_blocked) {
            *self.seconds = seconds;
        }
        Ok(())
    }
}
