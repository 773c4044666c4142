//! A body on a ladder.

use super::{
    LadderClimb,
    exits::{ExitSide, LadderExit, SIDES},
    settings::LadderAssets,
    way::LadderPath,
};
use crate::{
    math::{UP, Vec3, easing, flat, smooth_progress, yaw_of},
    sim::{
        character::{Event, Outcome, Pawn, Press, Refused},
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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OnLadder {
    pub(super) way: LadderPath,
    anchor: Option<Anchor>,
    /// None until it has walked up, or climbed down, to its place.
    grip: Option<Grip>,
    /// Its jump to the ladder, if it is sent to one that it cannot walk to.
    run_up: Option<RunUp>,
    /// Its way down onto the ladder, or off it.
    exit: Option<LadderExit>,
    /// Of its feet above the ladder's foot.
    height: f32,
    /// Upward, in metres a second.
    speed: f32,
    /// For how long it has got nowhere, or has been walking up.
    stalled: f32,
    /// From 0 on the move to 1 at rest.
    stillness: f32,
    /// The heading that it climbed down onto the ladder with, for as long as that is held. It leads to no way off again.
    #[serde(default)]
    first_heading: Option<Vec3>,
    /// The velocity that it hops off with.
    #[serde(skip)]
    hop: Option<Vec3>,
}

impl OnLadder {
    /// `height` is that of its feet in the world.
    pub(super) fn new(way: LadderPath, height: f32, world: &World) -> Self {
        let (anchor, height) = (Anchor::on(world.around.solids, way.rungs.collider), height - way.rungs.ends[0].y);
        Self {
            way,
            anchor,
            grip: None,
            run_up: None,
            exit: None,
            height,
            speed: 0.0,
            stalled: 0.0,
            stillness: 0.0,
            first_heading: None,
            hop: None,
        }
    }

    pub(super) fn entered(way: LadderPath, height: f32, entry: LadderExit, heading: Vec3, world: &World) -> Self {
        Self { exit: Some(entry), first_heading: Some(heading), ..Self::new(way, height, world) }
    }

    pub(super) fn jumped_to(way: LadderPath, height: f32, world: &World) -> Self {
        Self { run_up: Some(RunUp::default()), ..Self::new(way, height, world) }
    }

    pub(super) fn feet_height(&self) -> f32 {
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

    /// The height at which one who is sent to a place gets off. For the ladder's foot, that is wherever the ground comes.
    fn stop_for(&self, end: Vec3, highest: f32, assets: &LadderAssets, world: &World) -> f32 {
        let (stop, margin) = (end.y - assets.exit_height, *world.around.motor.height / 2.0);
        match stop {
            _ if end.y < self.way.rungs.ends[0].y + margin => f32::MIN,
            stop if stop > highest - margin => highest,
            stop => stop,
        }
    }

    /// 1 for up and -1 for down: toward the ladder, or away from it. The heading that brought it down over the top goes on down.
    fn direction(&self, held: Option<Vec3>, highest: f32) -> f32 {
        let toward = held.map_or(0.0, |heading| -heading.dot(&self.way.rungs.normal));
        let leads_up =
            toward > 0.3 && (self.first_heading.is_none() || self.speed >= 0.0 && self.feet_height() < highest - 0.5);
        if leads_up { 1.0 } else { -f32::from(toward < -0.3 || self.first_heading.is_some()) }
    }

    /// The first way off among some. It waits for a landing that is taken.
    fn exit_by(&self, sides: &[ExitSide], me: MoveRef<LadderClimb>, world: &World) -> Result<LadderExit, Refused> {
        let body = &me.pawn.body;
        let exit = |side: &ExitSide| self.way.exit(*side, body.position, me.assets, body, world);
        let is_final =
            |exit: &Result<_, Refused>| exit.as_ref().err().is_none_or(|own| own.reason == "landing_blocked");
        sides.iter().map(exit).find(is_final).unwrap_or_else(|| exit(&sides[0]))
    }

    /// Gets off to the side that it is held toward, if there is ground, and says whether it does.
    fn steps_aside(&mut self, held: Option<Vec3>, me: MoveRef<LadderClimb>, world: &World) -> bool {
        let is_held = |side: &ExitSide| held.is_some_and(|held| held.dot(&self.way.heading_to(*side)) > 0.9);
        let Some(side) = [ExitSide::Left, ExitSide::Right].into_iter().find(is_held) else { return false };
        self.exit = self.exit_by(&[side], me, world).ok();
        self.hop = self.exit.is_none().then(|| self.way.hop(side, me.pawn.body.position, world)).flatten();
        self.exit.is_some() || self.hop.is_some()
    }

    fn climb(&mut self, me: MoveMut<LadderClimb>, world: &World, dt: f32) -> Progress {
        let (pawn, from, [lowest, highest]) = (me.pawn, self.feet_height(), self.way.range(me.assets, world));
        let mut grip = self.grip.unwrap_or_else(|| Grip::new(pawn, self.way.place(from, world)));
        if !self.is_there(world) {
            return Progress::Failed;
        } else if grip.is_released(&pawn.commands) {
            return Progress::Done;
        }
        let (end, own) =
            (pawn.commands.bound_for, MoveRef { script: me.script, assets: me.assets, state: me.state, pawn });
        let held = heading(&pawn.commands).filter(|_| end.is_none());
        self.first_heading.take_if(|first| held.is_none_or(|held| held.dot(first) < 0.8));
        if self.first_heading.is_none() && self.steps_aside(held, own, world) {
            self.grip = Some(grip);
            return if self.exit.is_some() { Progress::Going } else { Progress::Done };
        }
        let stop = end.map(|end| self.stop_for(end, highest, me.assets, world));
        let direction = match stop {
            Some(stop) if stop == highest => 1.0,
            Some(stop) => (stop - from + 0.05).signum(),
            None => self.direction(held, highest),
        };
        let highest = stop.filter(|_| direction > 0.0).unwrap_or(highest);
        let wanted = if self.is_held_up(pawn, direction, world) { 0.0 } else { direction * *me.script.speed };
        self.speed += (wanted - self.speed).clamp(-ACCELERATION * dt, ACCELERATION * dt);
        let rise = world.around.offset_among_bodies(pawn.body.position, UP * self.speed * dt).y;
        self.speed = if rise.abs() < 0.9 * self.speed.abs() * dt { rise / dt } else { self.speed };
        let aim = from + rise;
        let to = self.way.travel([from, aim.min(highest.max(from))], world);
        if self.speed < 0.0 && (to > aim + 1e-4 || to <= lowest) {
            // One who was kept from walking up to the ladder may still be well off it.
            let off = flat(pawn.body.position - self.way.place(from, world));
            pawn.body.climb(self.way.place(to, world) + off, pawn.body.yaw, dt);
            return Progress::Done;
        }
        if direction > 0.0 && aim > highest {
            // One who climbed out behind while held ahead would walk straight back in.
            let exit = match end {
                Some(end) => self.exit_by(&self.way.sides_toward(end, world), own, world),
                None => self.exit_by(&SIDES[..3], own, world),
            };
            match exit {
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
        let holds = |height| me.assets.cycle.as_ref().map(|cycle| (2.0 * cycle.turns(&self.way.rungs, height)).floor());
        pawn.events.extend((holds(from) != holds(to)).then_some(Event::Handhold));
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
            // One who is on the ground is shouldered aside.
            is_in_line && !other.gives_way && (0.0..room).contains(&((other.position.y - feet.y) * direction))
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

    fn answer(&mut self, me: MoveMut<LadderClimb>, press: Press, world: &World) -> Answer {
        // It lets go in its next step, so that the press starts nothing else.
        let lets_go = press == Press::Jump && me.pawn.body.mode == Mode::Climbing && self.exit.is_none();
        if lets_go {
            self.exit = self.way.exit(ExitSide::Behind, me.pawn.body.position, me.assets, &me.pawn.body, world).ok();
            self.grip.iter_mut().for_each(Grip::open);
        }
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
                let is_at_top = self.feet_height() > self.way.range(me.assets, world)[1] - 0.5;
                (self.exit, self.speed) = (None, -*me.script.speed / 2.0 * f32::from(is_at_top));
                self.grip = Some(Grip::new(me.pawn, self.way.place(self.feet_height(), world)));
                Progress::Going
            }
            progress => progress,
        }
    }

    fn finish(self, mut me: MoveMut<LadderClimb>, outcome: Outcome) {
        match self.exit {
            Some(exit) => exit.run.finish(me.reborrow(), outcome),
            None if let Some(velocity) = self.hop => me.pawn.body.release(velocity),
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
