//! Makes a lift, a sliding wall or a turnstile of a body.

use super::{steady, world_frame};
use crate::{
    math::{Frame, Vec3, is_finite, turned},
    settings::{correct, prelude::*},
    text::one_line,
};
use fyrox::{
    core::log::Log,
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::rigidbody::{RigidBody, RigidBodyType},
    script::{ScriptContext, ScriptTrait},
};
use std::f64::consts::TAU;

/// Put on a rigid body to move it to and fro, or turn it. Characters ride it and cross it.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b712")]
#[visit(optional)]
pub struct Mover {
    /// How far it goes from where it is placed, in metres along its own axes.
    pub travel: InheritableVariable<Vec3>,
    /// Seconds to go there and back.
    #[reflect(min_value = 0.1, max_value = 3600.0, step = 0.1)]
    pub period: InheritableVariable<f32>,
    /// How fast it turns to its left, in degrees a second.
    #[reflect(min_value = -720.0, max_value = 720.0, step = 1.0)]
    pub turn_rate: InheritableVariable<f32>,
    /// Where it was placed, and the seconds since.
    #[visit(skip)]
    #[reflect(hidden)]
    start: Option<(Frame, f64)>,
    /// Where physics, which runs after scripts, will put it in this tick.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) next: Option<Frame>,
}

impl Default for Mover {
    fn default() -> Self {
        Self {
            travel: Vec3::new(0.0, 2.0, 0.0).into(),
            period: 6.0.into(),
            turn_rate: 0.0.into(),
            start: None,
            next: None,
        }
    }
}

impl ScriptTrait for Mover {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let (frame, name) = (world_frame(graph, &graph[context.handle]), one_line(graph[context.handle].name()));
        correct(self).iter().for_each(|correction| Log::err(format!("{name}: Mover > {correction}")));
        match graph[context.handle].cast_mut::<RigidBody>().filter(|_| is_finite(*self.travel)) {
            Some(body) => {
                body.set_body_type(RigidBodyType::KinematicPositionBased);
                self.start = Some((frame, 0.0));
            }
            None => Log::err(format!("{name}: Mover needs to be on a Rigid Body, with a finite Travel")),
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let Some((start, seconds)) = self.start.as_mut().filter(|_| *graph.physics.enabled) else { return Ok(()) };
        *seconds += f64::from(context.dt);
        let offset = *self.travel * (0.5 - 0.5 * (TAU * *seconds / f64::from(*self.period)).cos() as f32);
        let turn = (f64::from(*self.turn_rate) * *seconds % 360.0).to_radians() as f32;
        if !is_finite(offset * turn) {
            return Ok(());
        }
        let next = steady(graph, context.handle, *start * Frame::from_parts(offset.into(), turned(turn)));
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(context.handle) {
            body.set_next_kinematic_position(*self.next.insert(next));
        }
        Ok(())
    }
}
