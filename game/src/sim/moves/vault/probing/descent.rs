//! The fall that follows a vault whose clip ends in the air.

use super::{Refusal, Stage, casts::Probe, standing_room};
use crate::{
    math::{DOWN, UP, Vec3, approach, flat, mix},
    sim::{
        motor::{Body, Drive, Surroundings},
        moves::vault::VaultPlan,
    },
};

/// The downward speed that it sets out with, in metres a second.
pub(crate) const FIRST_FALLING_SPEED: f32 = 2.5;
/// How hard it steers for its landing, in metres a second squared.
const STEERING: f32 = 25.0;

/// The seconds that it takes to come down by some height.
fn seconds(height: f32, speed: f32, gravity: f32) -> f32 {
    ((speed * speed + 2.0 * gravity * height.max(0.0)).sqrt() - speed) / gravity
}

/// Checks the way down. A runner lands further out, where the ground goes on and there is room.
pub(super) fn plan(probe: &mut Probe, mut plan: VaultPlan) -> Result<VaultPlan, Refusal> {
    const LEVEL: f32 = 0.15;
    let (exit, near) = (plan.root(plan.end()).0, plan.targets.land);
    check_way(probe, exit, near)?;
    let run = plan.pace.map_or(0.0, |pace| pace.speeds[2])
        * seconds(exit.y - near.y, FIRST_FALLING_SPEED, *probe.motor.gravity);
    let further = (run > 0.0).then(|| {
        let [landing, beyond] = [run, run + 2.0 * *probe.motor.radius].map(|ahead| {
            let above = probe.point(probe.along(exit) + ahead, near.y + LEVEL);
            let ground = probe.ray(Stage::Land, above, DOWN, 2.0 * LEVEL);
            ground.filter(|ground| ground.depth.is_none() && probe.motor.can_stand_on(ground.normal))
        });
        let is_open = |&land: &Vec3| probe.solids.between(near + UP * LEVEL, land + UP * LEVEL).is_none();
        beyond.and(landing).map(|ground| ground.point).filter(is_open)
    });
    match further.flatten().filter(|&land| check_way(probe, exit, land).is_ok()) {
        Some(land) => plan.targets.land = land,
        None => plan.pace = None,
    }
    probe.record.targets = Some(plan.targets);
    probe.record.warped_path.extend(way(exit, plan.targets.land, *probe.motor.gravity));
    Ok(plan)
}

fn way(exit: Vec3, land: Vec3, gravity: f32) -> [Vec3; 4] {
    let whole = seconds(exit.y - land.y, FIRST_FALLING_SPEED, gravity);
    [0.0, 0.35, 0.7, 1.0].map(|share| {
        let (time, level) = (share * whole, exit.lerp(&land, share));
        let fallen = if whole > 0.0 { FIRST_FALLING_SPEED * time + gravity * time * time / 2.0 } else { 0.0 };
        Vec3::new(level.x, mix(exit.y - fallen, land.y, f32::from(share == 1.0)), level.z)
    })
}

fn check_way(probe: &mut Probe, exit: Vec3, land: Vec3) -> Result<(), Refusal> {
    way(exit, land, *probe.motor.gravity).windows(2).try_for_each(|pair| {
        let (body, travel) = (standing_room(probe.motor, pair[0]), pair[1] - pair[0]);
        let hit = probe.cast(Stage::Clear, body, travel.try_normalize(1e-5).unwrap_or(DOWN), travel.norm());
        hit.map_or(Ok(()), |hit| Err(Refusal::PathBlocked { node: probe.name(&hit), part: "fall".to_owned() }))
    })
}

/// One step of the fall, with collision on.
pub(crate) fn fall_to_landing(body: &mut Body, around: Surroundings, land: Vec3, dt: f32) {
    let left = seconds(body.position.y - land.y, -body.velocity.y, *around.motor.gravity);
    let wanted = if left > 0.1 { flat(land - body.position) / left } else { flat(body.velocity) };
    let velocity = approach(flat(body.velocity), wanted, STEERING * dt);
    body.velocity = velocity + UP * body.velocity.y;
    body.step(around, Drive::new(velocity, None), dt);
}
