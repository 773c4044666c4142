//! Has the engine's physics keep the game's time.

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    scene::{
        graph::{Graph, GraphUpdateSwitches},
        node::Node,
    },
};
use serde::{Deserialize, Serialize};

/// What the Director has changed of the engine's physics, and so must put back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PhysicsClock {
    has_stopped: bool,
    has_scaled: bool,
    own_step: Option<f32>,
    #[serde(default)]
    own_substeps: Option<u32>,
}

impl PhysicsClock {
    /// Readies the physics for a tick of `dt` that it is to take in some equal `parts`, with `rate` seconds of the game in
    /// each of the engine's. With `states_step` it has the length of a part even where that is `dt`, for others to look ahead by.
    pub fn follow(&mut self, graph: &mut Graph, dt: f32, rate: f32, parts: u32, states_step: bool) {
        let physics = &mut graph.physics;
        if rate == 0.0 && *physics.enabled || rate > 0.0 && self.has_stopped {
            (*physics.enabled, self.has_stopped) = (rate > 0.0, rate == 0.0);
        }
        if std::mem::take(&mut self.has_scaled) {
            physics.integration_parameters.dt = self.own_step.take();
        }
        if rate > 0.0 && (rate != 1.0 || parts > 1 || states_step) {
            (self.has_scaled, self.own_step) = (true, physics.integration_parameters.dt);
            let step = self.own_step.map_or(dt * rate / parts.max(1) as f32, |own| own * rate.min(1.0));
            physics.integration_parameters.dt = Some(step);
        }
    }

    /// While a loose body is running into a character, a step of the physics ends at the impact. For a fast one it would
    /// otherwise go on past the bounce, and game code would never see the contact.
    pub fn stop_at_impacts(&mut self, graph: &mut Graph, is_on: bool) {
        if is_on != self.own_substeps.is_some() {
            let substeps = &mut graph.physics.integration_parameters.max_ccd_substeps;
            let before = std::mem::replace(substeps, self.own_substeps.take().unwrap_or(1));
            self.own_substeps = is_on.then_some(before);
        }
    }
}

/// Takes one part of a long tick, and brings the nodes of some bodies up to date. The engine takes the last part itself. It
/// would take the whole tick as one step, in which a crate falls through its floor.
pub(crate) fn step_physics(graph: &mut Graph, bodies: impl Iterator<Item = Handle<Node>>) {
    let node_overrides = Some(bodies.collect());
    let switches = GraphUpdateSwitches { physics2d: false, node_overrides, ..Default::default() };
    graph.update(Vector2::repeat(1.0), 0.0, switches);
}
