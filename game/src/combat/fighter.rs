//! One enemy's weapon, cooldowns and rest, and the summon or attack that it is playing.

use super::{Bout, MeleeKit, WeaponMode, run::AttackRun};
use crate::{
    actor::{AttackSet, AttackStart, Event},
    animation::{Clip, OpenSpans, Rig},
    math::{Vec3, flat_direction, smooth_progress, yaw_of},
    motor::{Body, Drive},
};
use std::sync::Arc;

/// How long a sword takes to vanish, and to appear if its clip has no Summon span, in seconds.
const SWORD_FADE: f32 = 0.25;

#[derive(Clone, Debug)]
enum Action {
    Summon(Arc<Clip>),
    Attack(Box<AttackRun>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Fighter {
    pub weapon: WeaponMode,
    /// How much of the sword shows, from 0 to 1.
    pub sword_size: f32,
    /// Seconds left until each of the kit's strikes is ready.
    pub cooldowns: Vec<f32>,
    /// Seconds left in which no attack starts.
    pub rest: f32,
    has_sword: bool,
    action: Option<Action>,
    time: f32,
    spans: OpenSpans,
}

impl Fighter {
    /// Lets time pass. `health` is the share that is left. A weapon changes only between attacks.
    pub fn tick(&mut self, kit: &MeleeKit, health: f32, in_combat: bool, dt: f32) {
        self.cooldowns.resize(kit.strikes.len(), 0.0);
        for seconds in self.cooldowns.iter_mut().chain([&mut self.rest]) {
            *seconds = (*seconds - dt).max(0.0);
        }
        if self.action.is_none() {
            let is_weak = health < *kit.settings.fists_below || kit.socket.is_none();
            self.weapon = if is_weak { WeaponMode::Fist } else { *kit.settings.weapon };
            self.has_sword &= in_combat && self.weapon == WeaponMode::Sword;
            self.sword_size = (self.sword_size + if self.has_sword { dt } else { -dt } / SWORD_FADE).clamp(0.0, 1.0);
        }
    }

    pub fn is_armed(&self) -> bool {
        self.has_sword || self.weapon == WeaponMode::Fist
    }

    /// The clip that it is playing, and the clip time.
    pub fn playing(&self) -> Option<(&Clip, f32)> {
        Some((self.action.as_ref()?.clip(), self.time))
    }

    pub fn attack(&self) -> Option<(&AttackRun, f32)> {
        if let Some(Action::Attack(run)) = &self.action { Some((run, self.time)) } else { None }
    }

    /// The indices of a list's attacks that could start now.
    pub fn ready<'a>(&'a self, kit: &'a MeleeKit, set: AttackSet) -> impl Iterator<Item = usize> + Clone + 'a {
        let is_ready =
            move |&index: &usize| self.rest <= 0.0 && self.cooldowns[index] <= 0.0 && kit.strikes[index].set == set;
        (0..self.cooldowns.len()).filter(is_ready)
    }

    pub fn summon(&mut self, kit: &MeleeKit, events: &mut Vec<Event>) {
        match &kit.summon {
            Some(clip) => self.begin(Action::Summon(clip.clone())),
            None => self.take_sword(events),
        }
    }

    pub fn start_attack(
        &mut self,
        index: usize,
        kit: &MeleeKit,
        rig: &Rig,
        body: &Body,
        target: Vec3,
        events: &mut Vec<Event>,
    ) {
        let strike = &kit.strikes[index];
        self.cooldowns[index] = strike.cooldown;
        events.push(Event::AttackStarted(AttackStart {
            attack: strike.name.clone(),
            set: strike.set,
            damages: strike.damages.clone(),
            cooldown: strike.cooldown,
            rest: strike.rest,
        }));
        self.begin(Action::Attack(Box::new(AttackRun::start(strike.clone(), kit, rig, body, target))));
    }

    /// Plays on, and says whether there was anything to play.
    pub fn step(&mut self, bout: &mut Bout, dt: f32, events: &mut Vec<Event>) -> bool {
        let Some(action) = &mut self.action else { return false };
        let (from, length) = (self.time, action.clip().length);
        let rate = if let Action::Attack(run) = action { run.rate(from) } else { 1.0 };
        self.time = (from + rate * dt).min(length);
        self.spans.advance(&action.clip().spans, self.time, events);
        match action {
            Action::Attack(run) => run.step(bout, from, self.time, dt),
            Action::Summon(clip) => {
                let facing = bout.target.and_then(|target| flat_direction(target - bout.body.position)).map(yaw_of);
                bout.body.step(bout.around, Drive { facing, ..Drive::default() }, dt);
                let span = clip.spans.iter().find(|span| span.name == "Summon");
                let (begin, end) =
                    span.map_or((length / 2.0, length / 2.0 + SWORD_FADE), |span| (span.begin, span.end));
                self.sword_size = smooth_progress(begin, end, self.time);
                if self.time >= begin {
                    self.take_sword(events);
                }
            }
        }
        if self.time >= length {
            self.stop(events);
        }
        true
    }

    /// Ends whatever it is playing, and closes its spans.
    pub fn stop(&mut self, events: &mut Vec<Event>) {
        let Some(action) = self.action.take() else { return };
        self.spans.close(&action.clip().spans, events);
        if let Action::Attack(run) = action {
            self.rest = run.strike.rest;
            events.push(Event::AttackEnded);
        }
    }

    fn begin(&mut self, action: Action) {
        (self.action, self.time, self.spans) = (Some(action), 0.0, OpenSpans::default());
    }

    fn take_sword(&mut self, events: &mut Vec<Event>) {
        events.extend((!std::mem::replace(&mut self.has_sword, true)).then_some(Event::WeaponSummoned));
    }
}

impl Action {
    fn clip(&self) -> &Clip {
        match self {
            Self::Summon(clip) => clip,
            Self::Attack(run) => &run.strike.clip,
        }
    }
}
