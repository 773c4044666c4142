//! Runs a Mover. It keeps the time of the physics, which the Director stops and scales.

use super::{Journey, Mover, set_world_frame, steady, world_frame};
use crate::{math::is_finite, settings::correct, text::one_line};
use fyrox::{
    core::log::Log,
    plugin::error::GameResult,
    scene::rigidbody::{RigidBody, RigidBodyType},
    script::{ScriptContext, ScriptTrait},
};

impl ScriptTrait for Mover {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, node) = (&mut context.scene.graph, context.handle);
        let (start, name) = (world_frame(graph, &graph[node]), one_line(graph[node].name()));
        correct(self).iter().for_each(|correction| Log::err(format!("{name}: Mover > {correction}")));
        let Some(body) = graph[node].cast_mut::<RigidBody>().filter(|_| is_finite(*self.travel)) else {
            Log::err(format!("{name}: Mover needs to be on a Rigid Body, with a finite Travel"));
            return Ok(());
        };
        body.set_body_type(RigidBodyType::KinematicPositionBased);
        // In a saved game it is already on its way, and physics has forgotten where to.
        if let Some(next) = self.journey.get_or_insert(Journey { start, seconds: 0.0, next: None }).next {
            set_world_frame(graph, node, &next);
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let (dt, is_running) = (graph.physics.integration_parameters.dt.unwrap_or(context.dt), *graph.physics.enabled);
        let Some(next) = is_running.then(|| self.advance(dt)).flatten() else { return Ok(()) };
        let next = steady(graph, context.handle, next);
        if let Some((journey, body)) = self.journey.as_mut().zip(graph[context.handle].cast_mut::<RigidBody>()) {
            body.set_next_kinematic_position(*journey.next.insert(next));
        }
        Ok(())
    }
}
