//! Tells when a character enters and leaves a sensor. The engine's own sensors notice only dynamic bodies.

use super::Actor;
use crate::{
    math::Vec3,
    sim::{Id, character::Event, collision::Solids},
};

impl Actor {
    /// `from` is where its feet were a step ago. The way between is swept, so that no sensor is too thin.
    pub fn sense(&mut self, solids: Solids, from: Vec3) {
        let (pawn, motor) = (&mut self.pawn, &self.config.motor);
        let (mut passed, mut inside) = (Vec::new(), Vec::new());
        solids.add_sensors(motor.capsule_of(from, pawn.body.height(motor)), pawn.body.position - from, &mut passed);
        if !passed.is_empty() {
            solids.add_sensors(pawn.body.capsule(motor), Vec3::zeros(), &mut inside);
        }
        passed.retain(|&sensor| solids.collider(sensor).is_some_and(|own| own.data.traits.owner != pawn.node));
        passed.sort_by_key(|sensor| sensor.index());
        for sensor in passed {
            if !self.volumes.contains(&sensor) {
                self.volumes.push(sensor);
                self.entered.push(sensor);
                pawn.events.push(Event::Entered(sensor));
            }
        }
        pawn.events.extend(self.volumes.extract_if(.., |sensor| !inside.contains(sensor)).map(Event::Left));
        self.tell_controller();
    }

    /// Whether a sensor that it was in, or passed through, in its last move still has it. It may have been teleported since,
    /// and then has no floor.
    pub fn is_visiting(&self, solids: Solids, sensor: Id) -> bool {
        let body = &self.pawn.body;
        self.entered.contains(&sensor)
            || body.floor().is_some()
            || solids.sensors_at(body.capsule(&self.config.motor)).contains(&sensor)
    }

    pub fn leave_all_volumes(&mut self) {
        self.pawn.events.extend(self.volumes.drain(..).map(Event::Left));
    }
}
