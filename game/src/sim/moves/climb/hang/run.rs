//! A hang under way.

use super::{
    Hang,
    ledge::{Ledge, way_up},
    limbs,
    settings::HangClips,
    shimmy::Shimmy,
    traverse::Traverse,
};
use crate::{
    math::{UP, Vec3, easing, flat, left_of},
    sim::{
        character::{Event, Outcome, Pawn, Press},
        clips::{Performance, Posed},
        collision::Anchor,
        motor::Mode,
        moves::{
            climb::{Grip, RunUp, SQUARE_ENOUGH, heading, let_go, stand_off},
            framework::{Action, Answer, Move, MoveMut, MoveRef, Progress, World},
            vault::VaultRun,
        },
    },
};
use serde::{Deserialize, Serialize};

/// It takes its weight for this many seconds before it climbs up or lets go of its own accord.
const SETTLING: f32 = 0.25;
/// The feet reach a wall that is up to this many metres behind the edge.
const DEEPEST_WALL: f32 = 0.3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hanging {
    ledge: Ledge,
    anchor: Option<Anchor>,
    /// None until it has climbed down to its place.
    grip: Option<Grip>,
    /// Its way down to the ledge, or up from it.
    climb: Option<VaultRun>,
    shimmy: Shimmy,
    /// Of one who is sent along the ledge: its jump up to it, and its way along.
    run_up: Option<RunUp>,
    traverse: Option<Traverse>,
    /// For how long it has been held toward the wall.
    pressing: f32,
    /// The jump key is waiting to be answered.
    is_asked_up: bool,
    /// Whether there is a wall for the feet, from 0 to 1, and how far behind the edge it is.
    wall: (f32, f32),
    /// The speeds toward the wall and to the left with which it caught the ledge, if it did.
    #[serde(default)]
    catch: Option<[f32; 2]>,
}

impl Hanging {
    pub(super) fn new(ledge: Ledge, way_in: Result<Grip, VaultRun>, world: &World) -> Self {
        let (grip, climb) = way_in.map_or_else(|climb| (None, Some(climb)), |grip| (Some(grip), None));
        let (anchor, shimmy) = (Anchor::on(world.around.solids, ledge.collider), Shimmy::default());
        let (run_up, traverse) = (None, None);
        Self {
            ledge,
            anchor,
            grip,
            climb,
            shimmy,
            run_up,
            traverse,
            pressing: 0.0,
            is_asked_up: false,
            wall: (1.0, 0.0),
            catch: None,
        }
    }

    /// The same for one who is sent along it. With no way down to it, it jumps up.
    pub(super) fn along(mut self, traverse: Traverse) -> Self {
        (self.grip, self.traverse, self.run_up) = (None, Some(traverse), self.climb.is_none().then(RunUp::default));
        self
    }

    fn hold(&mut self, me: MoveMut<Hang>, clips: &HangClips, world: &World, dt: f32) -> Progress {
        let (pawn, place) = (me.pawn, self.ledge.place(clips.depth, world));
        let mut grip = self.grip.unwrap_or_else(|| Grip::new(pawn, place));
        if grip.time == 0.0 {
            self.catch =
                Some([-self.ledge.normal, left_of(-self.ledge.normal)].map(|way| pawn.body.velocity.dot(&way)));
        }
        let (is_settled, end) = (grip.time >= SETTLING, pawn.commands.bound_for);
        let is_above = |end: Vec3| end.y > place.y + clips.depth / 4.0;
        if let Some((traverse, end)) = self.traverse.as_mut().zip(end) {
            traverse.head_for(end);
        }
        let goes_up = match &mut self.traverse {
            None => end.map(is_above),
            Some(traverse) if traverse.is_over_at(place) => {
                let goes_up = is_above(traverse.landing);
                let is_open = match goes_up {
                    true => way_up(me.assets, &self.ledge, (pawn.body.position, None), &pawn.body, world).is_ok(),
                    false => me.script.foot_of(&self.ledge, world).is_some(),
                };
                (is_open || !traverse.turn_back()).then_some(goes_up)
            }
            Some(_) => None,
        };
        if !self.ledge.holds(world) {
            return Progress::Failed;
        } else if grip.is_released(&pawn.commands) || is_settled && goes_up == Some(false) {
            return Progress::Done;
        }
        let heading = heading(&pawn.commands).filter(|_| end.is_none());
        let side = self.shimmy.side(heading, &self.ledge);
        let side = self.traverse.filter(|_| is_settled && goes_up.is_none()).map_or(side, |traverse| traverse.side);
        let presses = side == 0.0 && heading.is_some_and(|heading| -heading.dot(&self.ledge.normal) >= SQUARE_ENOUGH);
        let delay = me.script.climb_delay.max(SETTLING);
        let before = self.pressing;
        self.pressing = if presses { before + dt } else { 0.0 };
        if is_settled && (self.is_asked_up || self.pressing >= delay || goes_up == Some(true)) {
            match way_up(me.assets, &self.ledge, (pawn.body.position, None), &pawn.body, world)
                .and_then(|run| Ok(run.with_room(world)?))
            {
                Ok(climb) => self.climb = Some(climb),
                Err(refused) if end.is_some() && refused.reason != "landing_blocked" => return Progress::Failed,
                Err(refused) if std::mem::take(&mut self.is_asked_up) || before < delay => {
                    pawn.events.push(Event::ActionRefused(Hang::NAME, refused));
                }
                Err(_) => {}
            }
        }
        let holds = |shimmy: &Shimmy| (2.0 * shimmy.travelled / clips.shimmies[0].stride().max(0.1)) as u32;
        let holds_before = holds(&self.shimmy);
        let next = self.shimmy.advance(self.ledge, side * *me.script.shimmy_speed, clips.depth, world, dt);
        pawn.events.extend((holds(&self.shimmy) > holds_before).then_some(Event::Handhold));
        let (moved, most) = (next.place(clips.depth, world) - place, 1.5 * self.shimmy.speed.abs() * dt);
        grip.absorb(moved - moved.cap_magnitude(most));
        if std::mem::replace(&mut self.ledge, next).collider != next.collider {
            self.anchor = Anchor::on(world.around.solids, next.collider);
        }
        self.feel_for_wall(pawn, world, dt);
        let fits = self.climb.is_some() || grip.hold(&mut pawn.body, (place + moved, next.normal), world, dt);
        self.grip = Some(grip);
        if fits { Progress::Going } else { Progress::Failed }
    }

    fn feel_for_wall(&mut self, pawn: &Pawn, world: &World, dt: f32) {
        let (usual, height) = (stand_off(world.around.motor), 0.2 * *world.around.motor.height);
        let from = flat(self.ledge.place(0.0, world)) + UP * (pawn.body.position.y + height);
        let wall = world.around.solids.ray(from, -self.ledge.normal, usual + DEEPEST_WALL);
        self.wall.0 += (f32::from(wall.is_some()) - self.wall.0) * easing(8.0, dt);
        self.wall.1 += wall.map_or(0.0, |wall| wall.distance - usual - self.wall.1) * easing(10.0, dt);
    }
}

impl Action<Hang> for Hanging {
    fn ride(&mut self, mut me: MoveMut<Hang>, world: &World, dt: f32) {
        self.climb.iter_mut().for_each(|climb| climb.ride(me.reborrow(), world, dt));
        let motion = self.anchor.as_mut().and_then(|anchor| anchor.follow(world.around.solids, self.ledge.edge));
        let Some(motion) = motion else { return };
        self.ledge.carry(&motion);
        self.traverse.iter_mut().for_each(|traverse| traverse.carry(&motion));
        self.grip.iter_mut().for_each(|grip| grip.carry(&motion));
        if me.pawn.body.mode == Mode::Climbing {
            me.pawn.body.carry(&motion, dt);
        }
    }

    fn answer(&mut self, _: MoveMut<Hang>, press: Press, _: &World) -> Answer {
        let is_taken = matches!(press, Press::Jump | Press::Vault) && self.climb.is_none();
        self.is_asked_up |= is_taken;
        if is_taken { Answer::Take } else { Answer::Ignore }
    }

    fn step(&mut self, mut me: MoveMut<Hang>, world: &World, dt: f32) -> Progress {
        let Some(clips) = &me.assets.clips else { return Progress::Failed };
        if let Some(run_up) = &mut self.run_up {
            match run_up.step(&mut me.pawn.body, self.ledge.place(*me.script.max_height, world), world, dt) {
                Progress::Done => self.run_up = None,
                progress => return progress,
            }
        }
        if self.climb.is_none() {
            match self.hold(me.reborrow(), clips, world, dt) {
                Progress::Going if self.climb.is_some() => {}
                progress => return progress,
            }
        }
        match self.climb.as_mut().map(|climb| climb.step(me.reborrow(), world, dt)) {
            Some(Progress::Done) if self.grip.is_none() => {
                (self.climb, self.grip) = (None, Some(Grip::new(me.pawn, self.ledge.place(clips.depth, world))));
                self.grip.iter_mut().for_each(|grip| grip.time = SETTLING);
                Progress::Going
            }
            progress => progress.unwrap_or(Progress::Failed),
        }
    }

    fn finish(self, mut me: MoveMut<Hang>, outcome: Outcome) {
        match self.climb {
            Some(climb) => climb.finish(me.reborrow(), outcome),
            None if self.run_up.is_some() => {}
            None => let_go(&mut me.pawn.body, self.ledge.normal),
        }
        *me.state = Some(self.ledge.edge.y);
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, Hang>) -> Option<Performance<'a>> {
        if let Some(climb) = &self.climb {
            return climb.performance(me);
        }
        let (clips, Shimmy { speed, travelled, .. }) = (me.assets.clips.as_ref()?, self.shimmy);
        let clip = if speed == 0.0 { &clips.still } else { &clips.shimmies[usize::from(speed < 0.0)] };
        let time = if speed == 0.0 { self.grip?.time } else { travelled / clip.stride().max(0.1) * clip.length };
        Some(Performance::Loop(clip, time))
    }

    fn pose(&self, me: MoveRef<Hang>, world: &World, posed: &mut Posed) {
        if let Some(climb) = &self.climb {
            return climb.pose(me, world, posed);
        }
        let (Some(rig), Some(clips), Some(grip)) = (world.rig, &me.assets.clips, self.grip) else { return };
        let (body, solids) = (&me.pawn.body, world.around.solids);
        limbs::lean_in(rig, body, &self.ledge, clips.depth, world, posed);
        limbs::set_feet(rig, body, (self.wall.0, self.wall.1 + clips.toes_short), posed);
        if let Some(speeds) = self.catch {
            limbs::swing(rig, &self.ledge, speeds, [self.wall.0, grip.time], posed);
        }
        rig.keep_clear(body.capsule(world.around.motor), solids, false, posed);
        limbs::set_hands(rig, body, &self.ledge, [clips.depth, grip.time], world, posed);
    }
}
