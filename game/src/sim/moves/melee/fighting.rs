//! A summon or an attack under way.

use super::{
    Melee, MeleeAssets, Strike,
    run::{AttackContext, AttackRun},
    state::SWORD_FADE,
};
use crate::{
    math::{Vec3, flat_direction, smooth_progress, standing, yaw_of},
    sim::{
        Id,
        character::{ActionDetails, AttackStart, Outcome, Press, Target},
        clips::{Clip, OpenSpans, Performance, Posed, Rig},
        collision::shapes::Capsule,
        motor::{Body, Drive},
        moves::framework::{Action, Answer, MoveMut, MoveRef, Progress, World},
    },
};
use serde::{Deserialize, Serialize};

/// For how many seconds after an attack a combo goes on to the next.
const COMBO_PAUSE: f32 = 0.5;
/// How many of its clip's seconds an attack follows through before it gives way to the next, and to running.
const FOLLOW_THROUGH: [f32; 2] = [0.04, 0.3];

/// A summon or an attack under way.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Fighting {
    /// None for a summon.
    attack: Option<Box<AttackRun>>,
    target: Option<Id>,
    time: f32,
    spans: OpenSpans,
}

impl Fighting {
    pub(super) fn summon() -> Self {
        Self::default()
    }

    pub(super) fn attack(run: AttackRun, target: Option<Target>) -> Self {
        Self { attack: Some(Box::new(run)), target: target.map(|target| target.node), ..Self::default() }
    }

    /// Its hit boxes on a posed body, while they can hurt.
    pub(crate) fn live_hit_boxes(
        &self,
        assets: &MeleeAssets,
        rig: &Rig,
        posed: &Posed,
    ) -> Option<impl Iterator<Item = Capsule>> {
        let run =
            self.attack.as_ref().filter(|run| run.strike.window_at(self.time).is_some() && !posed.pose.0.is_empty())?;
        Some(assets.hit_boxes(rig, &run.strike, posed))
    }

    /// Its attack, and the time in that one's clip.
    pub(crate) fn strike(&self) -> Option<(&Strike, f32)> {
        Some((&*self.attack.as_ref()?.strike, self.time))
    }

    /// Where an attack on an area is about to land, and its radius.
    pub(crate) fn area(&self, body: &Body) -> Option<(Vec3, f32)> {
        self.attack.as_ref()?.area(body, self.time)
    }

    fn is_past_blows_by(&self, seconds: f32) -> bool {
        self.strike().is_some_and(|(strike, time)| time >= strike.last_blow() + seconds)
    }
}

fn clip_of<'a>(attack: &'a Option<Box<AttackRun>>, assets: &'a Option<MeleeAssets>) -> Option<&'a Clip> {
    attack.as_ref().map(|run| &run.strike.clip).or(assets.as_ref()?.summon.as_ref())
}

impl Action<Melee> for Fighting {
    fn name(&self) -> &'static str {
        if self.attack.is_some() { "attack" } else { "summon" }
    }

    fn begin(&mut self, me: MoveMut<Melee>, _: &World) {
        me.state.begin(self.attack.as_ref().map(|run| &run.strike), me.pawn);
    }

    fn details(&self) -> ActionDetails {
        let Some(run @ AttackRun { strike, .. }) = self.attack.as_deref() else { return ActionDetails::None };
        let Strike { set, cooldown, rest, .. } = **strike;
        ActionDetails::Attack(AttackStart {
            attack: strike.name.clone(),
            set,
            damages: (0..strike.damages.len()).map(|window| run.damage(window)).collect(),
            cooldown,
            rest,
        })
    }

    fn ride(&mut self, me: MoveMut<Melee>, _: &World, _: f32) {
        self.attack.iter_mut().for_each(|run| run.ride(&me.pawn.body));
    }

    fn answer(&mut self, me: MoveMut<Melee>, press: Press, _: &World) -> Answer {
        let may_go_on =
            || self.is_past_blows_by(FOLLOW_THROUGH[0]) && self.strike().is_some_and(|(strike, _)| strike.rest == 0.0);
        match press {
            Press::Attack | Press::Heavy if *me.script.combo && may_go_on() => Answer::MakeWay,
            Press::Dodge if *me.script.combo => Answer::MakeWay,
            _ => Answer::Ignore,
        }
    }

    fn step(&mut self, me: MoveMut<Melee>, world: &World, dt: f32) -> Progress {
        let Some((assets, rig)) = me.assets.as_ref().zip(world.rig) else { return Progress::Failed };
        let (pawn, state) = (me.pawn, me.state);
        let played = self.attack.as_mut().map_or(dt, |run| run.clip_seconds(self.time, dt));
        let Some(clip) = clip_of(&self.attack, me.assets) else {
            state.take_sword(&mut pawn.events);
            return Progress::Done;
        };
        let (from, length) = (self.time, clip.length);
        self.time = (from + played).min(length);
        self.spans.advance(&clip.spans, self.time, &mut pawn.events);
        let target = self.target.or(pawn.commands.target).and_then(|node| world.target(node));
        if self.attack.is_none() {
            let facing = target.and_then(|target| flat_direction(target.feet - pawn.body.position)).map(yaw_of);
            pawn.body.step(world.around, Drive::new(Vec3::zeros(), facing), dt);
            let span = clip.spans.iter().find(|span| span.name == "Summon");
            let (begin, end) = span.map_or((length / 2.0, length / 2.0 + SWORD_FADE), |span| (span.begin, span.end));
            state.sword_size = smooth_progress(begin, end, self.time);
            if self.time >= begin {
                state.take_sword(&mut pawn.events);
            }
        } else if let Some(run) = &mut self.attack {
            run.step(&mut AttackContext { assets, rig, pawn, world, target }, from, self.time, dt);
        }
        let has_other_work = pawn.commands.velocity != Vec3::zeros() || pawn.commands.block;
        let runs_off = *me.script.combo && has_other_work && self.is_past_blows_by(FOLLOW_THROUGH[1]);
        if self.time < length && !runs_off { Progress::Going } else { Progress::Done }
    }

    fn finish(mut self, me: MoveMut<Melee>, _: Outcome) {
        self.spans.close(clip_of(&self.attack, me.assets).map_or(&[], |clip| &clip.spans), &mut me.pawn.events);
        if let Some(run) = self.attack {
            me.state.rest = run.strike.rest;
            me.state.combo = (run.strike.index() + 1, if *me.script.combo { COMBO_PAUSE } else { 0.0 });
        }
    }

    fn performance<'a>(&'a self, me: MoveRef<'a, Melee>) -> Option<Performance<'a>> {
        Some(Performance::GroundedClip(clip_of(&self.attack, me.assets)?, self.time))
    }

    fn pose(&self, me: MoveRef<Melee>, world: &World, posed: &mut Posed) {
        if let Some((run, rig)) = self.attack.as_ref().zip(world.rig) {
            let body = &me.pawn.body;
            run.strike.raise(rig, &standing(body.position, body.yaw), run.pitch(body, self.time), posed);
        }
    }
}
