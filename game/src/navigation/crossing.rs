//! Links, and the one way to cross a jump or a drop. The bake rehearses what an enemy will do.

use crate::{
    action::vault::{Stance, VaultAssets, probe},
    character::{Body, Drive, Motor, Surroundings},
    character::{Mode, VaultKind},
    math::{Vec3, flat, flat_direction, yaw_of},
    settings::prelude::*,
    world::Solids,
};
use serde::{Deserialize, Serialize};

/// A landing counts only after this long in the air.
pub(super) const SHORTEST_FLIGHT: f32 = 0.2;
const LONGEST_CROSSING: f32 = 3.5;

choices! {
    /// The move that crosses a link.
    #[derive(Serialize, Deserialize)]
    pub enum LinkKind("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b724") {
        /// Over an obstacle.
        Vault,
        /// Over a gap, or onto a low ledge.
        #[default]
        Jump,
        /// Off a ledge.
        Drop,
        /// Up onto a ledge.
        Mantle,
    }
}

impl LinkKind {
    pub(super) fn of(kind: VaultKind) -> Self {
        match kind {
            VaultKind::Vault => Self::Vault,
            VaultKind::Mantle => Self::Mantle,
        }
    }

    /// Whether the probe plans it.
    pub(super) fn is_probed(self) -> bool {
        matches!(self, Self::Vault | Self::Mantle)
    }
}

/// A way from one place on the navmesh to another that is not a walk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
#[visit(optional)]
pub struct Link {
    /// The move.
    pub kind: LinkKind,
    /// Where it starts, on the ground.
    pub start: Vec3,
    /// Where it ends, on the ground.
    pub end: Vec3,
    /// How far a jump runs on from the start before it takes off.
    pub run_up: f32,
}

impl Link {
    pub(super) fn direction(&self) -> Vec3 {
        flat_direction(self.end - self.start).unwrap_or(Vec3::z())
    }

    /// What crossing it counts as, in metres of walking.
    pub(super) fn cost(&self) -> f32 {
        (self.end - self.start).norm() + 1.0
    }

    fn is_reached_by(&self, feet: Vec3) -> bool {
        (feet.y - self.end.y).abs() < 0.4 && flat(feet - self.end).norm() < 1.0
    }
}

/// Heads for a point as fast as lets the body still be down to `arrival_speed` there.
pub(super) fn steer(body: &Body, toward: Vec3, top_speed: f32, arrival_speed: f32, braking: f32) -> Drive {
    let offset = flat(toward - body.position);
    // Braking a little early leaves room for the tick that it takes to react.
    let speed = (arrival_speed.powi(2) + 1.6 * braking * (offset.norm() - 0.03).max(0.0)).sqrt().min(top_speed);
    let direction = flat_direction(offset).filter(|_| speed > 0.05);
    Drive {
        velocity: direction.unwrap_or_default() * speed,
        facing: direction.filter(|_| offset.norm() > 0.1).map(yaw_of),
        ..Drive::default()
    }
}

/// What a crossing wants next.
pub(super) enum Progress {
    Go(Drive),
    Jump(Drive),
    /// It is over, and this says whether the body got there.
    Over(bool),
}

/// A jump or a drop under way. It has its own copy of the link, which may be removed meanwhile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Crossing {
    link: Link,
    elapsed: f32,
    /// When it left the ground.
    took_off: Option<f32>,
    /// Whether its run-up has come to a stop.
    stalled: bool,
}

impl Crossing {
    pub fn new(link: Link) -> Self {
        Self { link, elapsed: 0.0, took_off: None, stalled: false }
    }

    /// Those who wait for the link can hem in the one who has it, so that one pushes through them.
    pub fn has_right_of_way(&self) -> bool {
        self.stalled
    }

    pub fn advance(&mut self, body: &Body, motor: &Motor, dt: f32) -> Progress {
        let (link, grounded) = (&self.link, body.mode == Mode::Walking);
        self.elapsed += dt;
        self.stalled |= grounded && self.elapsed > 0.5 && body.velocity.norm() < 0.3;
        let landed = self.took_off.is_some_and(|time| self.elapsed - time > SHORTEST_FLIGHT);
        let walked_there = self.took_off.is_none() && flat(link.end - body.position).norm() < 0.1;
        if grounded && (landed || walked_there) || self.elapsed > LONGEST_CROSSING {
            return Progress::Over(grounded && link.is_reached_by(body.position));
        }
        // It lands still moving, so that a chase does not stall at every gap.
        let drive = steer(body, link.end, *motor.run_speed, 1.0, *motor.air_acceleration);
        let run = (body.position + body.velocity * dt - link.start).dot(&link.direction());
        let jumps = grounded && self.took_off.is_none() && link.kind == LinkKind::Jump && run >= link.run_up;
        if self.took_off.is_none() && (jumps || !grounded) {
            self.took_off = Some(self.elapsed);
        }
        if jumps { Progress::Jump(drive) } else { Progress::Go(drive) }
    }
}

/// Tries a link from a standstill at its start, and returns the feet's path if it succeeds.
pub fn rehearse(solids: Solids, motor: &Motor, kit: Option<&VaultAssets>, link: Link) -> Option<Vec<Vec3>> {
    const DT: f32 = 1.0 / 60.0;
    let (feet, yaw) = (motor.resting_place(solids, link.start), yaw_of(link.direction()));
    if link.kind.is_probed() {
        let attempt = probe(solids, motor, kit?, Stance { feet, yaw, speed: 0.0 });
        return attempt.plan.filter(|plan| LinkKind::of(plan.kind()) == link.kind).map(|_| attempt.record.warped_path);
    }
    let (mut body, mut crossing, mut path) = (Body::at(feet, yaw), Crossing::new(link), vec![feet]);
    let around = Surroundings { motor, solids, neighbours: &[] };
    loop {
        let drive = match crossing.advance(&body, motor, DT) {
            Progress::Over(arrived) => return arrived.then_some(path),
            Progress::Go(drive) => drive,
            Progress::Jump(drive) => {
                body.jump(around);
                drive
            }
        };
        body.step(around, drive, DT);
        path.push(body.position);
        let stalled = body.mode == Mode::Walking && path.len() > 20 && body.velocity.norm() < 0.05;
        if body.position.y < link.end.y.min(link.start.y) - 1.0 || stalled && !link.is_reached_by(body.position) {
            return None;
        }
    }
}
