//! Tells when a character enters and leaves a sensor. The engine's own sensors notice only dynamic bodies.

use super::Runtime;
use crate::{
    math::Vec3,
    sim::{character::Event, collision::Solids},
};
use fyrox::graph::SceneGraph;

/// `from` is where its feet were a step ago. The way between is swept, so that no sensor is too thin.
pub(crate) fn sense(runtime: &mut Runtime, solids: Solids, from: Vec3) {
    let (pawn, motor) = (&mut runtime.pawn, &runtime.config.motor);
    let (mut passed, mut inside) = (Vec::new(), Vec::new());
    solids.add_sensors(motor.capsule_of(from, pawn.body.height(motor)), pawn.body.position - from, &mut passed);
    if !passed.is_empty() {
        solids.add_sensors(pawn.body.capsule(motor), Vec3::zeros(), &mut inside);
    }
    passed.retain(|&sensor| solids.graph.find_up(sensor, &mut |above| above.handle() == pawn.node).is_none());
    passed.sort_by_key(|sensor| sensor.index());
    for sensor in passed {
        if !runtime.volumes.contains(&sensor) {
            runtime.volumes.push(sensor);
            pawn.events.push(Event::Entered(sensor));
        }
    }
    pawn.events.extend(runtime.volumes.extract_if(.., |sensor| !inside.contains(sensor)).map(Event::Left));
    runtime.tell_controller();
}

pub(crate) fn leave_all(runtime: &mut Runtime) {
    runtime.pawn.events.extend(runtime.volumes.drain(..).map(Event::Left));
}
