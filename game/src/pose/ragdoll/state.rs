//! A ragdoll from the pose that it takes over to its sleep.

use super::{
    dynamics::{Forces, Movers, PartMotion, simulate},
    parts::{PartKind, RagdollPart, parts_of},
};
use crate::{
    math::{DOWN, Isometry, UP, Vec3, easing, flat, is_finite, mix, place, progress, smooth_progress, standing},
    sim::{
        character::Blow,
        clips::{Pose, Posed, Rig},
        collision::{Anchor, Solids, shapes::Capsule},
        motor::{Body, Surroundings},
    },
};
use serde::{Deserialize, Serialize};

/// Its joints follow the death clip, and go slack between these seconds.
const SLACKENING: [f32; 2] = [0.45, 1.05];
/// Their stiffness sets in over this many seconds, and they are eased into their limits for this many.
const TENSING: f32 = 0.06;
const EASING: f32 = 0.8;
const STIFFNESS: f32 = 700.0;
/// The metres a second squared with which a trunk that is upright is tipped.
const TIPPING: f32 = 16.0;
const FRICTION: f32 = 0.85;
/// One whose hips have stopped short of the ground after this many seconds loses its grip, so that none stays on its knees.
const PROPPED_AFTER: f32 = 0.45;
/// Between these seconds they set, so that nothing rocks or rolls for long.
const SETTING: [f32; 2] = [1.4, 2.6];
/// It falls asleep when no part has moved faster than this over its ground for so many seconds.
const AT_REST: f32 = 0.1;
const RESTING: f32 = 0.25;
/// After this many seconds awake, it does so at this speed of its hips. After the second number it does so anywhere.
const LONGEST_WAKE: [f32; 2] = [3.0, 20.0];
const CREEPING: f32 = 0.4;
/// Metres a second that a blow gives the body for each point of force, and the most that it does.
const THROW: f32 = 0.06;
const FASTEST_THROW: f32 = 3.5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Ragdoll {
    /// The pose that it took over, which the bones between its parts keep.
    base: Pose,
    /// Near the body, so that it is as exact anywhere in a level.
    origin: Vec3,
    parts: Vec<PartMotion>,
    movers: Movers,
    pub age: f32,
    awake_for: f32,
    still_for: f32,
    sleep: Option<Sleep>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Sleep {
    ground: Option<Anchor>,
    /// How deep it lay in the level. It wakes if that grows. One that is frozen has none.
    depth: Option<f32>,
}

/// What is left of a body's own will.
#[derive(Clone, Copy)]
pub(crate) enum Muscles<'a> {
    Dead,
    /// It is drawn along with its capsule.
    Following(&'a Body),
}

impl Ragdoll {
    /// Takes over from the last two poses, which were some seconds apart.
    pub fn new(rig: &Rig, around: Surroundings, body: &Body, (poses, interval): ([&Pose; 2], f32)) -> Self {
        let [before, now] = poses.map(|pose| located(rig, pose, &standing(Vec3::zeros(), body.yaw)));
        let rate = if (1e-3..0.06).contains(&interval) { 1.0 / interval } else { 0.0 };
        let velocity = body.velocity + body.carried();
        let parts = parts_of(rig, &now, *around.motor.height).into_iter().map(|part| {
            let [was, frame] = [&before, &now].map(|posed| part.segment.frame(posed));
            let own = (place(&frame, part.middle()) - place(&was, part.middle())) * rate;
            let spin = (frame.rotation * was.rotation.inverse()).scaled_axis() * rate;
            PartMotion { frame, velocity: velocity + own.cap_magnitude(6.0), spin: spin.cap_magnitude(15.0) }
        });
        let (base, origin, movers) = (poses[1].clone(), body.position, Movers::new());
        Self { base, origin, parts: parts.collect(), movers, age: 0.0, awake_for: 0.0, still_for: 0.0, sleep: None }
    }

    /// Whether it was made for a skeleton like this, as one from a saved game may not have been.
    pub fn fits(&self, rig: &Rig) -> bool {
        self.base.0.len() == rig.skeleton.rest.0.len() && !self.parts.is_empty()
    }

    /// Sets it moving, and most of all where it is hit.
    pub fn take_blow(&mut self, blow: &Blow) {
        let speed = (THROW * blow.force).clamp(0.7, FASTEST_THROW);
        for part in &mut self.parts {
            let nearness = 1.0 - progress(0.1, 1.2, (self.origin + part.frame.translation.vector - blow.point).norm());
            part.velocity += (blow.direction + UP * 0.2) * speed * (0.35 + 0.9 * nearness);
        }
        self.wake();
    }

    /// Tips it over its feet, at a velocity of its top.
    pub fn topple(&mut self, velocity: Vec3, height: f32) {
        let axis = UP.cross(&velocity) / height;
        for part in &mut self.parts {
            (part.velocity, part.spin) = (part.velocity + axis.cross(&part.frame.translation.vector), part.spin + axis);
        }
        // The chest and the head go first.
        self.parts.iter_mut().skip(2).take(2).for_each(|part| part.velocity += velocity * 0.5);
    }

    pub fn is_asleep(&self) -> bool {
        self.sleep.is_some()
    }

    /// Whether it will lie as it does until the level changes.
    pub fn is_settled(&self, solids: Solids) -> bool {
        self.sleep.is_some_and(|sleep| sleep.ground.is_none_or(|ground| !solids.has_ever_moved(ground.collider)))
    }

    /// Stops it for good, if it is down. It says whether it is.
    pub fn freeze(&mut self, solids: Solids) -> bool {
        let ground = self.ground(solids).filter(|_| self.age > SLACKENING[1]);
        self.sleep = ground.map(|ground| Sleep { ground: Some(ground), depth: None }).or(self.sleep);
        self.is_asleep()
    }

    /// Whether it sleeps though its ground is gone, or something has been put where it lies.
    pub fn is_disturbed(&self, solids: Solids) -> bool {
        self.sleep.is_some_and(|Sleep { ground, depth }| {
            let has_lost_ground = ground.is_some_and(|ground| !solids.includes(ground.collider));
            has_lost_ground || depth.is_some_and(|depth| self.depth(solids) > depth + 0.03)
        })
    }

    pub fn advance(&mut self, rig: &Rig, around: Surroundings, muscles: Muscles, dt: f32) {
        let (solids, hips) = (around.solids, self.hips());
        self.age += dt;
        if let Some(motion) = self.sleep.as_mut().and_then(|sleep| sleep.ground.as_mut()?.follow(solids, hips)) {
            self.origin = motion.apply(self.origin);
            self.parts.iter_mut().for_each(|part| part.frame = standing(Vec3::zeros(), motion.turn) * part.frame);
            self.parts.iter_mut().for_each(|part| part.velocity = motion.velocity(hips, part.velocity, dt.max(1e-4)));
        }
        if self.is_disturbed(solids) {
            self.wake();
        }
        if self.is_asleep() || dt < 1e-4 {
            return;
        }
        if let Muscles::Following(body) = muscles {
            self.follow(body, dt);
        }
        let parts = parts_of(rig, &located(rig, &self.base, &Isometry::identity()), *around.motor.height);
        self.tip_over(&parts, dt);
        let (tone, set) = (
            1.0 - smooth_progress(SLACKENING[0], SLACKENING[1], self.age),
            progress(SETTING[0], SETTING[1], self.awake_for),
        );
        let seat = solids.cast(Capsule::sphere(self.hips(), 0.06), DOWN, rig.anatomy.trunk_radius + 0.1);
        let is_propped = seat.is_none()
            && self.age > PROPPED_AFTER
            && self.awake_for < SETTING[1] - 0.5
            && self.parts[0].velocity.norm() < 1.0;
        let forces = Forces {
            friction: if is_propped { 0.05 } else { FRICTION },
            solids,
            origin: self.origin,
            gravity: *around.motor.gravity,
            targets: &if tone > 0.0 { angles_in(&parts, &rig.posed(&rig.death, self.age)) } else { Vec::new() },
            stiffness: STIFFNESS * tone * smooth_progress(0.0, TENSING, self.age),
            damping: mix(10.0, 30.0, tone) + 150.0 * set * set * f32::from(!is_propped),
            easing: if self.age < EASING { 5.0 * dt } else { f32::MAX },
        };
        let (before, known) = (self.parts.clone(), self.movers.clone());
        self.parts.resize(parts.len(), PartMotion::default());
        simulate(&parts, &mut self.parts, &mut self.movers, &forces, dt);
        if !self.parts.iter().all(|part| is_finite(part.frame.translation.vector + part.velocity + part.spin)) {
            (self.parts, self.sleep) = (before, Some(Sleep { ground: None, depth: None }));
        } else if matches!(muscles, Muscles::Dead) {
            self.look_for_sleep(solids, &known, dt);
        }
    }

    /// `body` is the character's frame.
    pub fn pose(&self, rig: &Rig, height: f32, body: &Isometry, posed: &mut Posed) {
        posed.pose.set(&self.base.0);
        posed.locate(&rig.skeleton, &(Isometry::from(-self.origin) * body));
        let parts = parts_of(rig, posed, height);
        posed.shift(&rig.skeleton, rig.hips, self.parts[0].frame.translation.vector - posed.position(rig.hips));
        for (part, motion) in parts.iter().zip(&self.parts) {
            part.segment.turn_to(&rig.skeleton, motion.frame.rotation, posed);
        }
        posed.locate(&rig.skeleton, body);
    }

    fn hips(&self) -> Vec3 {
        self.origin + self.parts[0].frame.translation.vector
    }

    fn wake(&mut self) {
        if self.sleep.take().is_some() {
            (self.awake_for, self.still_for, self.movers) = Default::default();
        }
    }

    /// A stout body would stay sitting up, as if it dozed.
    fn tip_over(&mut self, parts: &[RagdollPart], dt: f32) {
        let trunk = parts.iter().take_while(|part| part.kind == PartKind::Trunk).count().min(self.parts.len());
        let chest = self.parts[trunk - 1].frame.rotation;
        let (up, weight) = (chest * UP, progress(0.3, 0.5, self.age));
        let push =
            (flat(up) * 2.0 + flat(chest * Vec3::new(0.4, 0.0, -1.0))).cap_magnitude(1.0) * progress(0.5, 0.8, up.y);
        self.parts
            .iter_mut()
            .take(trunk + 1)
            .skip(trunk - 1)
            .for_each(|part| part.velocity += push * TIPPING * weight * dt);
    }

    /// Draws the hips to where the capsule is, and with its velocity.
    fn follow(&mut self, body: &Body, dt: f32) {
        const SLACK: f32 = 0.15;
        let gap = body.position - self.hips();
        let lift = gap.y - gap.y.clamp(-1.3, 0.2);
        let pull = flat(gap) - flat(gap).cap_magnitude(SLACK) + UP * lift;
        let change = body.velocity + body.carried() + (pull * 7.0).cap_magnitude(8.0) - self.parts[0].velocity;
        let change = if lift == 0.0 { flat(change) } else { change } * easing(9.0, dt);
        self.parts.iter_mut().for_each(|part| part.velocity += change);
    }

    /// `known` is where the movers were before the step.
    fn look_for_sleep(&mut self, solids: Solids, known: &Movers, dt: f32) {
        let (ground, hips) = (self.ground(solids), self.hips());
        let carried = ground.and_then(|ground| {
            let (_, was) = known.iter().find(|(collider, _)| *collider == ground.collider)?;
            Some((hips - place(&(was * solids.pose_of(ground.collider)?.inverse()), hips)) / dt)
        });
        let speed = |part: &PartMotion| (part.velocity - carried.unwrap_or_default()).norm();
        let is_still = self.parts.iter().all(|part| speed(part) < AT_REST);
        (self.awake_for, self.still_for) = (self.awake_for + dt, if is_still { self.still_for + dt } else { 0.0 });
        let is_overdue = self.awake_for > LONGEST_WAKE[0] && speed(&self.parts[0]) < CREEPING;
        if self.still_for > RESTING || is_overdue || self.awake_for > LONGEST_WAKE[1] {
            self.sleep = Some(Sleep { ground, depth: Some(self.depth(solids)) });
            self.parts
                .iter_mut()
                .for_each(|part| (part.velocity, part.spin) = (carried.unwrap_or_default(), Vec3::zeros()));
        }
    }

    /// What its trunk lies on.
    fn ground(&self, solids: Solids) -> Option<Anchor> {
        const WITHIN: f32 = 0.45;
        Anchor::on(solids, self.trunk().find_map(|joint| solids.cast(joint, DOWN, WITHIN))?.collider)
    }

    fn depth(&self, solids: Solids) -> f32 {
        self.trunk().filter_map(|joint| solids.overlap(joint)?.depth).sum()
    }

    fn trunk(&self) -> impl Iterator<Item = Capsule> {
        self.parts.iter().take(4).map(|part| Capsule::sphere(self.origin + part.frame.translation.vector, 0.06))
    }
}

fn located(rig: &Rig, pose: &Pose, body: &Isometry) -> Posed {
    let mut posed = Posed::default();
    posed.pose.set(&pose.0);
    posed.locate(&rig.skeleton, body);
    posed
}

fn angles_in(parts: &[RagdollPart], posed: &Posed) -> Vec<Vec3> {
    let angles = |part: &RagdollPart| {
        let joint = part.joint?;
        Some(joint.angles(&parts[joint.parent].segment.rotation(posed), &part.segment.rotation(posed)))
    };
    parts.iter().map(|part| angles(part).unwrap_or_default()).collect()
}
