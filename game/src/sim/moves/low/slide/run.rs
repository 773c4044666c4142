//! A slide or a crawl under way.

use super::{Slide, settings::SlideAssets};
use crate::{
    math::{Quat, UP, easing, flat, flat_direction, forward, left_of, turn_between, yaw_of},
    sim::{
        character::{Outcome, Pawn, Press},
        clips::{OpenSpans, Performance, Posed},
        motor::{Body, Drive, Mode},
        moves::{
            framework::{Action, Answer, MoveMut, MoveRef, Progress, World},
            low::{DUCKING, Duct, in_time, short_of_walls},
        },
    },
};
use serde::{Deserialize, Serialize};

/// The speed that it ends with, the one at which it has been stopped, and the most, in metres a second.
const LAST_SPEED: f32 = 2.2;
const STOPPED: f32 = 0.8;
const FASTEST: f32 = 10.0;
/// How hard it throws itself forward when it is too slow to cover its distance, in metres a second squared.
const LUNGE: f32 = 30.0;
/// It goes on through a drop of this many seconds.
const LONGEST_HOP: f32 = 0.3;
/// How far its feet reach out of its capsule before they give, in metres.
const REACH: f32 = 0.3;
/// How fast a crawl turns, in radians a second.
const CRAWL_TURN: f32 = 4.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sliding {
    /// None once it crawls.
    skid: Option<Skid>,
    /// The way that it has been sent.
    duct: Option<Duct>,
    elapsed: f32,
    /// The metres that it has crawled.
    crawled: f32,
    /// The ground's rise over its run.
    grade: f32,
    spans: OpenSpans,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Skid {
    yaw: f32,
    speed: f32,
    /// What the ground takes of that, in metres a second squared.
    friction: f32,
    /// In the clip.
    time: f32,
}

impl Sliding {
    pub(super) fn new(settings: &Slide, body: &Body, duct: Option<Duct>) -> Self {
        // A twentieth is to spare, for the lunge.
        let needed = 2.1 * *settings.min_distance / *settings.seconds - LAST_SPEED;
        let speed = flat(body.velocity).norm().max(needed).clamp(LAST_SPEED + 0.5, FASTEST);
        let (yaw, friction) =
            (flat_direction(body.velocity).map_or(body.yaw, yaw_of), (speed - LAST_SPEED) / *settings.seconds);
        Self { skid: Some(Skid { yaw, speed, friction, time: 0.0 }), duct, ..Self::default() }
    }

    pub(super) fn crawling(duct: Option<Duct>) -> Self {
        Self { duct, ..Self::default() }
    }

    /// Says whether it is still sliding.
    fn slide(
        &mut self,
        mut skid: Skid,
        me: MoveMut<Slide>,
        assets: &SlideAssets,
        steered: Option<f32>,
        world: &World,
        dt: f32,
    ) -> bool {
        let (body, clip) = (&mut me.pawn.body, &assets.slide);
        let most = if self.duct.is_some() { CRAWL_TURN } else { me.script.turn_rate.to_radians() } * dt;
        skid.yaw += steered.map_or(0.0, |yaw| turn_between(skid.yaw, yaw).clamp(-most, most));
        let pull = -*world.around.motor.gravity * self.grade / libm::hypotf(self.grade, 1.0);
        skid.speed = (skid.speed + (pull - skid.friction) * dt).clamp(0.0, FASTEST);
        let wanted = forward(skid.yaw) * skid.speed.min(flat(body.velocity).norm() + LUNGE * dt);
        let velocity = in_time(short_of_walls(wanted, REACH, body, world.around), self.elapsed, body, world.around);
        body.velocity = velocity + UP * body.velocity.y;
        body.step(world.around, Drive::new(velocity, Some(skid.yaw)), dt);
        // What turns it aside, or stops it, has taken that much of its speed for good.
        if flat(body.velocity).norm() < if self.elapsed < DUCKING { velocity } else { wanted }.norm() - 0.01 {
            skid.speed = flat(body.velocity).norm();
            skid.yaw = flat_direction(body.velocity).filter(|_| skid.speed > STOPPED).map_or(skid.yaw, yaw_of);
        }
        let (rate, hold) =
            (clip.length / *me.script.seconds, clip.span("Sliding").map_or(clip.length, |span| span.end));
        let lasts = (skid.speed - LAST_SPEED) / skid.friction * rate > clip.length - hold + 0.02;
        // One who is stopped early gets up at once.
        let time = if skid.speed < STOPPED && self.elapsed > DUCKING { skid.time.max(hold) } else { skid.time };
        skid.time = (time + rate * dt).min(if lasts { hold.max(time) } else { clip.length });
        self.spans.advance(&clip.spans, skid.time, &mut me.pawn.events);
        self.skid = Some(skid);
        skid.time < clip.length || lasts
    }

    fn crawl(&mut self, pawn: &mut Pawn, settings: &Slide, steered: Option<f32>, world: &World, dt: f32) {
        let (from, body) = (pawn.body.position, &mut pawn.body);
        let speed = if self.duct.is_some() {
            *settings.crawl_speed
        } else {
            pawn.commands.velocity.norm().min(*settings.crawl_speed)
        };
        let velocity = steered.map(forward).unwrap_or_default() * speed;
        let yaw = body.yaw;
        body.velocity = in_time(body.velocity, self.elapsed, body, world.around);
        match &mut self.duct {
            Some(duct) => duct.go(body, velocity, world, dt),
            None => body.step(world.around, Drive::new(velocity, None), dt),
        }
        body.yaw = yaw;
        steered.inspect(|&steered| body.turn_toward(steered, CRAWL_TURN * dt));
        self.crawled += (body.position - from).dot(&forward(body.yaw));
    }
}

impl Action<Slide> for Sliding {
    fn stays_low(&self) -> bool {
        true
    }

    fn is_steered(&self) -> bool {
        self.skid.is_none() && self.duct.is_none()
    }

    fn answer(&mut self, me: MoveMut<Slide>, press: Press, world: &World) -> Answer {
        let is_a_way_out =
            matches!(press, Press::Jump | Press::Vault | Press::Dodge) && me.pawn.body.mode == Mode::Walking;
        if is_a_way_out && me.pawn.body.resize(world.around, *world.around.motor.height) {
            Answer::MakeWay
        } else {
            Answer::Ignore
        }
    }

    fn step(&mut self, mut me: MoveMut<Slide>, world: &World, dt: f32) -> Progress {
        let (Some(assets), from) = (me.assets, me.pawn.body.position) else { return Progress::Failed };
        me.pawn.body.resize(world.around, *me.script.height);
        let steered = match &mut self.duct {
            Some(duct) => match duct.heading(me.pawn, world) {
                None => return duct.outcome(),
                heading => heading,
            },
            None => flat_direction(me.pawn.commands.velocity),
        };
        let steered = steered.map(yaw_of);
        let goes_on = match self.skid {
            Some(skid) => self.slide(skid, me.reborrow(), assets, steered, world, dt),
            None => {
                self.crawl(me.pawn, me.script, steered, world, dt);
                false
            }
        };
        let (body, moved) = (&me.pawn.body, me.pawn.body.position - from);
        self.elapsed += dt;
        if body.mode == Mode::Walking && flat(moved).norm() > 1e-3 {
            self.grade += ((moved.y / flat(moved).norm()).clamp(-1.0, 1.0) - self.grade) * easing(12.0, dt);
        }
        let is_under = body.roof(world.around, assets.way_out).is_some();
        if goes_on && body.air_time < LONGEST_HOP || is_under || self.duct.is_some() && body.air_time < LONGEST_HOP {
            self.skid.take_if(|_| !goes_on).inspect(|_| self.spans.close(&assets.slide.spans, &mut me.pawn.events));
            return Progress::Going;
        }
        me.pawn.body.resize(world.around, assets.way_out);
        Progress::Done
    }

    fn finish(mut self, me: MoveMut<Slide>, _: Outcome) {
        self.spans.close(me.assets.as_ref().map_or(&[], |assets| &assets.slide.spans), &mut me.pawn.events);
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, Slide>) -> Option<Performance<'a>> {
        let SlideAssets { slide, crawl, .. } = me.assets.as_ref()?;
        let crawling = Performance::Loop(crawl, self.crawled / crawl.stride().max(0.1) * crawl.length);
        Some(self.skid.map_or(crawling, |skid| Performance::Clip(slide, skid.time)))
    }

    fn pose(&self, me: MoveRef<Slide>, world: &World, posed: &mut Posed) {
        let (Some(rig), body) = (world.rig, &me.pawn.body) else { return };
        posed.turn(&rig.skeleton, 0, Quat::from_scaled_axis(left_of(forward(body.yaw)) * -libm::atanf(self.grade)));
        rig.keep_clear(body.capsule(world.around.motor), world.around.solids, true, posed);
    }
}
