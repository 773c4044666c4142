//! A body on a ladder.

use super::{
    LadderClimb,
    way::{LadderExit, LadderPath},
};
use crate::{
    math::{easing, flat, smooth_progress, yaw_of},
    sim::{
        character::{Event, Outcome, Pawn, Press},
        clips::{Performance, Posed},
        collision::{Anchor, Neighbour, shapes::Capsule},
        motor::{Drive, Mode},
        moves::{
            climb::{Grip, RunUp, heading, let_go},
            framework::{Action, Answer, Move, MoveMut, MoveRef, Progress, World},
        },
    },
};
use serde::{Deserialize, Serialize};

/// In metres a second squared.
const ACCELERATION: f32 = 12.0;
/// It walks to a ladder until it is this many metres from its place, or for this many seconds.
const NEAR_ENOUGH: f32 = 0.2;
const LONGEST_WALK: f32 = 1.0;
/// One who is on a route lets go after getting nowhere for this many seconds.
const LONGEST_STALL: f32 = 3.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OnLadder {
    way: LadderPath,
    anchor: Option<Anchor>,
    /// None until it has walked up, or climbed down, to its place.
    grip: Option<Grip>,
    /// Its jump to the ladder, if it is sent to one that it cannot walk to.
    run_up: Option<RunUp>,
    /// Its way on at the top, or off there.
    exit: Option<LadderExit>,
    /// Of its feet above the ladder's foot.
    height: f32,
    /// Upward, in metres a second.
    speed: f32,
    /// For how long it has got nowhere, or has been walking up.
    stalled: f32,
    /// From 0 on the move to 1 at rest.
    stillness: f32,
}

impl OnLadder {
    /// `height` is that of its feet in the world.
    pub(super) fn new(way: LadderPath, height: f32, entry: Option<LadderExit>, world: &World) -> Self {
        let (anchor, height) = (Anchor::on(world.around.solids, way.rungs.collider), height - way.rungs.ends[0].y);
        Self { way, anchor, grip: None, run_up: None, exit: entry, height, speed: 0.0, stalled: 0.0, stillness: 0.0 }
    }

    pub(super) fn jumped_to(way: LadderPath, height: f32, world: &World) -> Self {
        Self { run_up: Some(RunUp::default()), ..Self::new(way, height, None, world) }
    }

    fn feet_height(&self) -> f32 {
        self.way.rungs.ends[0].y + self.height
    }

    /// Says whether that took up the step.
    fn walk_up(&mut self, pawn: &mut Pawn, world: &World, dt: f32) -> bool {
        let offset = flat(self.way.place(self.feet_height(), world) - pawn.body.position);
        self.stalled += dt;
        let walks = pawn.body.mode == Mode::Walking && offset.norm() > NEAR_ENOUGH && self.stalled < LONGEST_WALK;
        if walks {
            let velocity = (offset * 6.0).cap_magnitude(*world.around.motor.run_speed);
            pawn.body.step(world.around, Drive::new(velocity, Some(yaw_of(-self.way.rungs.normal))), dt);
            self.height = pawn.body.position.y - self.way.rungs.ends[0].y;
        }
        walks
    }

    /// 1 for up and -1 for down: toward the ladder, or away from it.
    fn direction(&self, pawn: &Pawn) -> f32 {
        let held = heading(&pawn.commands).map_or(0.0, |heading| -heading.dot(&self.way.rungs.normal));
        match pawn.commands.bound_for {
            Some(end) => (end.y - (self.way.rungs.ends[0].y + self.way.rungs.ends[1].y) / 2.0).signum(),
            None => held.signum() * f32::from(held.abs() > 0.3),
        }
    }

    fn climb(&mut self, me: MoveMut<LadderClimb>, world: &World, dt: f32) -> Progress {
        let (pawn, from, [lowest, highest]) = (me.pawn, self.feet_height(), self.way.range(me.assets, world));
        let mut grip = self.grip.unwrap_or_else(|| Grip::new(pawn, self.way.place(from, world)));
        if !self.is_there(world) || self.stalled > LONGEST_STALL && pawn.commands.bound_for.is_some() {
            return Progress::Failed;
        } else if grip.is_released(&pawn.commands) {
            return Progress::Done;
        }
        let direction = self.direction(pawn);
        let wanted = if self.is_held_up(pawn, direction, world) { 0.0 } else { direction * *me.script.speed };
        self.speed += (wanted - self.speed).clamp(-ACCELERATION * dt, ACCELERATION * dt);
        let aim = from + self.speed * dt;
        let to = self.way.travel([from, aim.min(highest.max(from))], world);
        if self.speed < 0.0 && (to > aim + 1e-4 || to <= lowest) {
            pawn.body.climb(self.way.place(to, world), pawn.body.yaw, dt);
            return Progress::Done;
        }
        if direction > 0.0 && aim > highest {
            match self.way.exit(me.assets, (pawn.body.position, false), &pawn.body, world) {
                Ok(exit) => {
                    (self.exit, self.grip) = (Some(exit), Some(grip));
                    return Progress::Going;
                }
                Err(refused) => pawn
                    .events
                    .extend((self.stalled == 0.0).then_some(Event::ActionRefused(LadderClimb::NAME, refused))),
            }
        }
        let is_stalled = direction != 0.0 && (wanted == 0.0 || to < aim - 1e-4);
        self.stalled = if is_stalled { self.stalled + dt } else { 0.0 };
        (self.height, self.speed) = (self.height + to - from, if to < aim - 1e-4 { 0.0 } else { self.speed });
        self.stillness += (f32::from(self.speed.abs() < 0.3) - self.stillness) * easing(10.0, dt);
        let fits = grip.hold(&mut pawn.body, (self.way.place(to, world), self.way.rungs.normal), world, dt);
        self.grip = Some(grip);
        if fits { Progress::Going } else { Progress::Failed }
    }

    fn is_there(&self, world: &World) -> bool {
        let rungs = &self.way.rungs;
        let hands = (self.feet_height() + *world.around.motor.height / 2.0).clamp(rungs.ends[0].y, rungs.ends[1].y);
        let reach = rungs.width.max(rungs.spacing).min(1.0);
        world
            .around
            .solids
            .ladders()
            .overlap(Capsule::sphere(rungs.middle(hands) + rungs.normal * rungs.thickness, reach + rungs.thickness))
            .is_some()
    }

    fn is_held_up(&self, pawn: &Pawn, direction: f32, world: &World) -> bool {
        let (feet, motor) = (pawn.body.position, world.around.motor);
        world.around.neighbours.iter().any(|other: &Neighbour| {
            let room = if direction > 0.0 { *motor.height } else { other.height } + 0.2;
            let is_in_line = flat(other.position - feet).norm() < 0.8 * (*motor.radius + other.radius);
            // One who is below and on the ground makes way as the body comes down.
            is_in_line
                && (0.0..room).contains(&((other.position.y - feet.y) * direction))
                && (direction > 0.0 || other.position.y > self.way.rungs.ends[0].y + 0.3)
        })
    }
}

impl Action<LadderClimb> for OnLadder {
    fn ride(&mut self, mut me: MoveMut<LadderClimb>, world: &World, dt: f32) {
        self.exit.iter_mut().for_each(|exit| exit.run.ride(me.reborrow(), world, dt));
        let point = self.way.rungs.middle(self.feet_height());
        let Some(motion) = self.anchor.as_mut().and_then(|anchor| anchor.follow(world.around.solids, point)) else {
            return;
        };
        self.way.rungs.carry(&motion);
        self.grip.iter_mut().for_each(|grip| grip.carry(&motion));
        if me.pawn.body.mode == Mode::Climbing {
            me.pawn.body.carry(&motion, dt);
        }
    }

    fn answer(&mut self, me: MoveMut<LadderClimb>, press: Press, _: &World) -> Answer {
        // It lets go in its next step, so that the press starts nothing else.
        let lets_go = press == Press::Jump && me.pawn.body.mode == Mode::Climbing && self.exit.is_none();
        self.grip.iter_mut().filter(|_| lets_go).for_each(Grip::open);
        if lets_go { Answer::Take } else { Answer::Ignore }
    }

    fn step(&mut self, mut me: MoveMut<LadderClimb>, world: &World, dt: f32) -> Progress {
        if self.run_up.is_some_and(|run_up| !run_up.has_jumped) && !self.is_there(world) {
            // Braking would take it over the brink.
            me.pawn.body.velocity *= 0.0;
            return Progress::Failed;
        } else if let Some(run_up) = &mut self.run_up {
            let body = &mut me.pawn.body;
            match run_up.step(body, self.way.hold(body.position.y, world), world, dt) {
                Progress::Done => (self.run_up, self.height) = (None, body.position.y - self.way.rungs.ends[0].y),
                progress => return progress,
            }
        }
        if self.exit.is_none() {
            if self.grip.is_none() && self.walk_up(me.pawn, world, dt) {
                return Progress::Going;
            }
            self.stalled = if self.grip.is_none() { 0.0 } else { self.stalled };
            match self.climb(me.reborrow(), world, dt) {
                Progress::Going if self.exit.is_some() => {}
                progress => return progress,
            }
        }
        let Some(exit) = &mut self.exit else { return Progress::Failed };
        match exit.run.step(me.reborrow(), &exit.world(world), dt) {
            Progress::Done if self.grip.is_none() => {
                (self.exit, self.speed) = (None, -*me.script.speed / 2.0);
                self.grip = Some(Grip::new(me.pawn, self.way.place(self.feet_height(), world)));
                Progress::Going
            }
            progress => progress,
        }
    }

    fn finish(self, mut me: MoveMut<LadderClimb>, outcome: Outcome) {
        match self.exit {
            Some(exit) => exit.run.finish(me.reborrow(), outcome),
            None if self.grip.is_some() => let_go(&mut me.pawn.body, self.way.rungs.normal),
            None => {}
        }
        *me.state = true;
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, LadderClimb>) -> Option<Performance<'a>> {
        if let Some(exit) = &self.exit {
            return exit.run.performance(me);
        }
        let cycle = me.assets.cycle.as_ref().filter(|_| self.grip.is_some())?;
        Some(Performance::Loop(&cycle.clip, cycle.turns(&self.way.rungs, me.pawn.body.position.y) * cycle.clip.length))
    }

    fn pose(&self, me: MoveRef<LadderClimb>, world: &World, posed: &mut Posed) {
        if let Some(exit) = &self.exit {
            return exit.run.pose(me, &exit.world(world), posed);
        }
        let (Some(rig), Some(cycle), Some(grip)) = (world.rig, &me.assets.cycle, self.grip) else { return };
        let shares = [self.stillness, smooth_progress(0.0, 0.25, grip.time)];
        cycle.set_limbs(rig, &me.pawn.body, &self.way.rungs, shares, posed);
        rig.legs.into_iter().for_each(|leg| posed.keep_out(&rig.skeleton, leg, world.around.solids, 0.04));
    }
}
