//! Decides where each foot is and when it comes down. It runs in every step for every character, posed or not, so
//! footsteps and the take-off foot do not depend on who is looking.
//!
//! The clip that is playing gives each foot a guide. A planted foot stays where it is until its guide leaves the
//! ground or gets too far away.

use super::{
    FootStep, Gaits, Guidance, Heading, Print,
    gait::GaitMix,
    guidance::Lead,
    transition::{Transition, TransitionKind},
};
use crate::{
    math::{Vec3, easing, flat, flat_direction, forward, mix, progress, turn_between, turned, wrapped, yaw_of},
    sim::{
        character::{Event, Foot, Pawn},
        clips::{Clip, Pose, Rig},
    },
    spring::Spring,
};
use serde::{Deserialize, Serialize};

const FEET: [Foot; 2] = [Foot::Left, Foot::Right];
/// The seconds that a step takes on the spot, and one that saves a foot from being left behind.
const SHUFFLE: f32 = 0.2;
const SCRAMBLE: f32 = 0.11;
/// A foot this many leg lengths from below its hip cannot stay down.
const REACH: f32 = 0.6;
/// A foot may stand this many metres from where an action's clip has it.
const NEAR_ENOUGH: f32 = 0.3;
/// The acceleration, in metres a second squared, at which steps are quickest.
const BRISK: f32 = 20.0;
/// Two of a kind differ from their clips' cadence by up to this share.
const CADENCE_SPREAD: f32 = 0.05;
/// One who climbs or descends faster than this, in metres a second, is on no ground that a start or a stop was made for.
const STEEP: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stride {
    lead: Lead,
    pub(crate) steps: [FootStep; 2],
    /// How far through a stride it is, from 0 to 1.
    pub(crate) phase: f32,
    /// The speed that chooses the gait. It is a little ahead of a start, and behind a stop.
    pub(crate) pace: f32,
    pub(crate) heading: Heading,
    /// How far the legs are turned from the way that it faces, to go between two headings.
    pub(crate) turn: f32,
    pub(crate) acceleration: Vec3,
    /// The last velocity, and a smoothed one that the stride is stretched to.
    velocities: [Vec3; 2],
    /// Seconds since a foot last came down.
    settled_for: f32,
    /// The foot that is lowest while it is in the air.
    lowest: usize,
    /// Where a clip had that foot, which is where it lands.
    landing: Option<Print>,
    /// How much its steps are quickened, from 0 to 1.
    briskness: Spring<f32>,
    /// Its last height, and how fast it climbs. On stairs and slopes its steps are shorter.
    height: f32,
    climbing: Spring<f32>,
    #[serde(default)]
    transition: Option<Transition>,
    /// From -1 to 1. It sets its rhythm apart from that of others of its kind.
    #[serde(default)]
    pub(crate) temperament: f32,
    /// The seconds for which it has stood or stridden.
    #[serde(default)]
    on_foot_for: f64,
}

impl Stride {
    /// One that stands.
    pub(crate) fn with_temperament(temperament: f32) -> Self {
        Self { temperament, ..Self::default() }
    }

    /// The clip of a start, a stop or a pivot that is under way, with its time and the yaw that it is played at.
    pub(crate) fn transition<'a>(&self, rig: &'a Rig) -> Option<(&'a Clip, f32, f32)> {
        let own = self.transition.as_ref()?;
        Some((rig.transitions.clip_of(own)?, own.time, own.yaw))
    }

    /// Whether it is digging its feet in, to stop or to turn.
    pub(crate) fn is_braking(&self) -> bool {
        self.transition.is_some_and(|own| own.kind != TransitionKind::Start) && self.acceleration.norm() > 1.0
    }

    pub(crate) fn is_grounded(&self) -> bool {
        !matches!(self.lead, Lead::Nothing | Lead::Air)
    }

    pub(crate) fn is_in_the_air(&self) -> bool {
        self.lead == Lead::Air
    }

    /// The way that it strides, if it does.
    pub(crate) fn gait(&self) -> Option<Heading> {
        if let Lead::Gait(heading) = self.lead { Some(heading) } else { None }
    }

    /// The seconds by which it is ahead of others of its kind in a clip that loops.
    pub(crate) fn head_start(&self) -> f32 {
        const SPREAD: f32 = 20.0;
        (self.temperament * SPREAD / 2.0).rem_euclid(SPREAD)
    }

    /// Its pose, between standing in a stance and the gaits for its pace.
    pub(crate) fn pose(&self, gaits: &Gaits, stance: &Clip, pose: &mut Pose) {
        let mix = gaits.at(self.heading, self.pace);
        let time = ((self.on_foot_for + f64::from(self.head_start())) % f64::from(stance.length)) as f32;
        let moving = progress(0.02, mix.walk.speed().max(0.1), self.pace).sqrt();
        if moving > 0.0 {
            let [slower, faster] = mix.gaits;
            // Most keep to the speed of one gait, which then needs no other.
            let (first, share) = if mix.share > 0.995 { (faster, 0.0) } else { (slower, mix.share) };
            first.clip.pose(first.time(self.phase), pose);
            faster.clip.blend_into(faster.time(self.phase), share, pose);
            stance.blend_into(time, 1.0 - moving, pose);
        } else {
            stance.pose(time, pose);
        }
    }

    pub fn advance(&mut self, rig: &Rig, pawn: &mut Pawn, doing: &Guidance, dt: f32) {
        let (before, body, gaits) = (self.lead, pawn.body, doing.gaits.as_deref().unwrap_or(&rig.gaits));
        let last_velocity = self.velocities[0];
        self.gather_pace(pawn, dt);
        self.choose_heading(gaits, pawn, dt);
        let is_turning_back = matches!(before, Lead::Gait(_)) && self.pace > 1.0 && pawn.commands.velocity.norm() > 0.1;
        let is_free = doing.lead == Lead::Stance && doing.gaits.is_none() && !pawn.commands.strafes;
        let is_on_foot = matches!(before, Lead::Stance | Lead::Gait(_) | Lead::Transition(_));
        self.transition = (is_free && is_on_foot && self.climbing.value.abs() < STEEP)
            .then(|| rig.transitions.advance(self.transition, pawn, last_velocity, &self.steps, dt))
            .flatten();
        self.lead = match doing.lead {
            _ if let Some(transition) = &self.transition => Lead::Transition(transition.kind),
            Lead::Stance if self.velocities[0].norm() > 0.1 || is_turning_back => Lead::Gait(self.heading),
            lead => lead,
        };
        self.settled_for += dt;
        self.on_foot_for = if doing.lead == Lead::Stance { self.on_foot_for + f64::from(dt) } else { 0.0 };
        let placed = |prints| Print::of_body(prints, body.position, body.yaw);
        match self.lead {
            Lead::Nothing | Lead::Air => {
                let [left, right] = doing.prints;
                self.lowest = usize::from(right.point.y < left.point.y);
                self.landing = doing.is_clip.then(|| placed([left, right])[self.lowest]);
            }
            Lead::Gait(_) => self.stride(rig, gaits, pawn, before, dt),
            Lead::Transition(_) => self.go_through_transition(rig, pawn, before, dt),
            Lead::Stance | Lead::Clip => {
                let own = placed(doing.prints);
                let bears = doing.prints.map(|print| self.lead == Lead::Stance || print.point.y < 0.02);
                if self.lead == Lead::Clip && matches!(before, Lead::Gait(_)) {
                    self.stamp(pawn, own, bears);
                }
                self.take_over(pawn, before, own, if self.lead == Lead::Clip { SCRAMBLE } else { 0.7 * SHUFFLE });
                self.stand(rig, pawn, own, bears, dt);
            }
        }
    }

    /// Moves with the floor, which has taken the body from one place to another and turned it.
    pub fn carry(&mut self, [from, to]: [Vec3; 2], turn: f32) {
        self.steps.iter_mut().for_each(|step| step.carry(|point| to + turned(turn) * (point - from), turn));
        self.height += to.y - from.y;
        self.transition.iter_mut().for_each(|transition| transition.carry(turn));
    }

    fn go_through_transition(&mut self, rig: &Rig, pawn: &mut Pawn, before: Lead, dt: f32) {
        let Some((clip, time, yaw)) = self.transition(rig) else { return };
        let prints = clip.prints(time);
        let guides = Print::of_body(prints, pawn.body.position, yaw);
        self.take_over(pawn, before, guides, 1.3 * SCRAMBLE);
        self.stand(rig, pawn, guides, prints.map(|print| print.point.y < 0.02), dt);
        pawn.leading_foot = FEET[usize::from(prints[1].point.y < prints[0].point.y)];
    }

    fn gather_pace(&mut self, pawn: &Pawn, dt: f32) {
        let (velocity, [last, smoothed]) = (flat(pawn.body.velocity), self.velocities);
        // A wall stops a body at once, which no leg has done.
        self.acceleration = ((velocity - last) / dt.max(1e-4)).cap_magnitude(1.25 * BRISK);
        let rise = pawn.body.position.y - std::mem::replace(&mut self.height, pawn.body.position.y);
        self.climbing.follow(
            if matches!(self.lead, Lead::Gait(_) | Lead::Transition(_)) { rise / dt.max(1e-4) } else { 0.0 },
            10.0,
            dt,
        );
        self.briskness.follow(progress(0.0, BRISK, self.acceleration.norm()), 22.0, dt);
        self.velocities = [velocity, smoothed.lerp(&velocity, easing(40.0, dt))];
        let soon = (velocity + self.acceleration * 0.1).norm().min(pawn.commands.velocity.norm()).max(velocity.norm());
        self.pace += (soon - self.pace) * easing(if soon > self.pace { 25.0 } else { 9.0 }, dt);
    }

    /// It goes by what is asked for, so that one who turns round at a run is not taken to be stepping sideways.
    fn choose_heading(&mut self, gaits: &Gaits, pawn: &Pawn, dt: f32) {
        const LOYALTY: f32 = 0.2;
        let wanted = flat_direction(pawn.commands.velocity).filter(|_| pawn.commands.velocity.norm() > 0.1);
        let mut turn = if self.velocities[0].norm() > 0.1 { self.turn } else { 0.0 };
        if let Some(wanted) = wanted {
            let angle = turn_between(pawn.commands.facing.unwrap_or(pawn.body.yaw), yaw_of(wanted));
            // Legs turn more easily from a straight stride than from a side step.
            let cost = |heading: Heading| {
                let ease = f32::from(heading == self.heading)
                    + f32::from(matches!(heading, Heading::Forward | Heading::Back)) * 2.0;
                turn_between(heading.yaw(), angle).abs() - LOYALTY * ease
            };
            let headings = Heading::ALL.into_iter().filter(|&heading| gaits.has(heading));
            self.heading = headings.min_by(|&a, &b| cost(a).total_cmp(&cost(b))).unwrap_or_default();
            turn = turn_between(self.heading.yaw(), angle).clamp(-1.4, 1.4);
        }
        self.turn += (turn - self.turn) * easing(12.0, dt);
    }

    /// A foot that is about where a clip has it planted comes straight down, rather than back to the very spot.
    fn stamp(&mut self, pawn: &mut Pawn, guides: [Print; 2], bears: [bool; 2]) {
        for (foot, step) in self.steps.iter_mut().enumerate() {
            if bears[foot] && !step.is_planted() && step.error(guides[foot]) < NEAR_ENOUGH {
                *step = FootStep::planted(Print { point: flat(step.print.point), ..step.print });
                pawn.events.push(Event::Footstep(FEET[foot]));
            }
        }
    }

    /// Gives the feet to new guides.
    fn take_over(&mut self, pawn: &mut Pawn, before: Lead, guides: [Print; 2], seconds: f32) {
        if matches!(before, Lead::Nothing | Lead::Air) {
            self.steps = guides.map(FootStep::planted);
        }
        if before == Lead::Air {
            self.steps[self.lowest] = FootStep::planted(self.landing.unwrap_or(guides[self.lowest]));
            self.steps[1 - self.lowest].lift(guides[1 - self.lowest], 0.06);
            pawn.events.push(Event::Footstep(FEET[self.lowest]));
        } else if before != self.lead {
            // Of two feet in the air, the one with less far to go comes down first.
            let first = usize::from(self.steps[1].error(guides[1]) < self.steps[0].error(guides[0]));
            let is_leaping = !self.steps.iter().any(FootStep::is_planted);
            for (foot, step) in self.steps.iter_mut().enumerate().filter(|(_, step)| !step.is_planted()) {
                step.lift(guides[foot], if is_leaping && foot == first { 0.4 * seconds } else { seconds });
            }
        }
    }

    fn stride(&mut self, rig: &Rig, gaits: &Gaits, pawn: &mut Pawn, before: Lead, dt: f32) {
        let (gaits, body) = (gaits.at(self.heading, self.pace), pawn.body);
        let (contacts, yaw) = ([0, 1].map(|foot| gaits.contact(foot)), body.yaw + self.turn);
        let grade = (self.climbing.value.abs() / self.pace.max(1.0)).min(0.7);
        let haste = 0.35 * self.briskness.value + 0.8 * grade + CADENCE_SPREAD * self.temperament;
        let cadence = gaits.cadence(self.pace) * (1.0 + haste);
        let phase = match before {
            Lead::Gait(_) => self.phase + cadence * dt,
            Lead::Air => contacts[self.lowest].lands + 0.02,
            Lead::Transition(_) if self.velocities[0].norm() > 1.0 => {
                self.nearest_phase(&gaits, (body.position, yaw), cadence)
            }
            _ => contacts[self.first_to_move()].lands - 0.36,
        };
        self.phase = wrapped(phase, 1.0);
        let guides = Print::of_body(self.guides(&gaits, self.phase, yaw, cadence), body.position, yaw);
        self.take_over(pawn, before, guides, SCRAMBLE);
        let since = contacts.map(|contact| wrapped(self.phase - contact.lands, 1.0));
        pawn.leading_foot = FEET[usize::from(wrapped(since[1] - 0.15, 1.0) > wrapped(since[0] - 0.15, 1.0))];
        for foot in 0..2 {
            let bears = since[foot] < contacts[foot].lasts;
            let reach = if self.steps[foot].is_planted() { self.reach(rig, pawn, foot) } else { 0.0 };
            // It goes on pushing while the other is in the air, as long as that leaves it time for its own swing.
            let pushes = !self.steps[1 - foot].is_planted() && reach < 0.6 * REACH && since[foot] < 0.55;
            let step = &mut self.steps[foot];
            if step.is_planted() && !bears && !pushes {
                step.lift(guides[foot], (0.7 * (1.0 - since[foot]) / cadence).max(0.05));
            } else if step.is_planted() && reach > REACH && step.error(guides[foot]) > 0.1 {
                step.lift(guides[foot], SCRAMBLE);
            }
            self.follow(pawn, foot, guides[foot], bears, dt);
        }
    }

    fn guides(&self, gaits: &GaitMix, phase: f32, yaw: f32, cadence: f32) -> [Print; 2] {
        let stride = (self.velocities[1] / cadence).cap_magnitude(1.15 * gaits.stride().norm());
        gaits.prints(phase, turned(-yaw) * stride)
    }

    /// The part of a stride in which the feet are most nearly as they are now.
    fn nearest_phase(&self, gaits: &GaitMix, (feet, yaw): (Vec3, f32), cadence: f32) -> f32 {
        const PHASES: u8 = 24;
        let misfit = |phase: f32| {
            let guides = Print::of_body(self.guides(gaits, phase, yaw, cadence), feet, yaw);
            let of_foot = |foot: usize| {
                let (step, contact) = (&self.steps[foot], gaits.contact(foot));
                let bears = wrapped(phase - contact.lands, 1.0) < contact.lasts;
                step.error(guides[foot]) + NEAR_ENOUGH * f32::from(bears != step.is_planted())
            };
            (of_foot(0) + of_foot(1), phase)
        };
        let all = (0..PHASES).map(|index| misfit(f32::from(index) / f32::from(PHASES)));
        all.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, phase)| phase)
    }

    /// The foot that is in the air already, or else the one that is behind, or for a side step the one that is ahead.
    fn first_to_move(&self) -> usize {
        if self.steps[0].is_planted() != self.steps[1].is_planted() {
            return usize::from(self.steps[0].is_planted());
        }
        let is_right_behind = (self.steps[0].print.point - self.steps[1].print.point).dot(&self.velocities[0]) > 0.0;
        usize::from(is_right_behind != matches!(self.heading, Heading::Left | Heading::Right))
    }

    /// Steps one foot at a time to where the clip has it, which is also how it turns on the spot.
    fn stand(&mut self, rig: &Rig, pawn: &mut Pawn, guides: [Print; 2], bears: [bool; 2], dt: f32) {
        let errors = [0, 1].map(|foot| self.steps[foot].error(guides[foot]));
        let borne = if self.lead != Lead::Stance {
            NEAR_ENOUGH
        } else {
            mix(0.14, 0.05, progress(0.05, 0.4, self.settled_for))
        };
        for foot in 0..2 {
            let is_its_turn = self.steps[1 - foot].is_planted() && errors[foot] >= errors[1 - foot];
            let is_left_behind = errors[foot] > 0.25 && self.reach(rig, pawn, foot) > REACH;
            let step = &mut self.steps[foot];
            if step.is_planted() && (!bears[foot] || is_left_behind) {
                step.lift(guides[foot], SCRAMBLE);
            } else if step.is_planted() && is_its_turn && errors[foot] > borne && self.settled_for > 0.03 {
                step.lift(guides[foot], SHUFFLE);
            }
            self.follow(pawn, foot, guides[foot], bears[foot], dt);
        }
    }

    fn follow(&mut self, pawn: &mut Pawn, foot: usize, guide: Print, bears: bool, dt: f32) {
        if self.steps[foot].follow(guide, bears, dt) {
            self.settled_for = 0.0;
            pawn.events.push(Event::Footstep(FEET[foot]));
        }
    }

    /// How far the middle of a foot is from below its hip, in leg lengths.
    fn reach(&self, rig: &Rig, pawn: &Pawn, foot: usize) -> f32 {
        let (sole, print) = (&rig.soles[foot], self.steps[foot].print);
        let hip = pawn.body.position + turned(pawn.body.yaw) * sole.hip;
        flat(print.point - forward(print.yaw) * sole.length / 2.0 - hip).norm() / sole.leg_length
    }
}
