//! Makes a character's pose: the clips, its layers and lean, the blend from what went before, and then its hips and feet.

use super::{
    blend::Blend, falling::Falling, foot_ik::FootIk, holding::Holding, inertia::Inertia, interest::interest,
    layers::add_layers, lean::ProceduralLean, leg_inertia::LegInertia, reaction::Reaction, smoothing::Smoothing,
};
use crate::{
    math::{Isometry, Quat, forward, progress, smooth_progress, standing, turn_between, turned},
    sim::{
        character::{Event, Pawn},
        clips::{Heading, LONGEST_CLIP, Performance, Posed, Rig, Stride},
        collision::Solids,
        motor::Body,
        moves::framework::{Moves, World},
    },
};
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_2;

/// The greatest acceleration of the head on its way with the stride, in metres a second squared.
const HEAD_ACCELERATION: f32 = 170.0;
/// One in a start, a stop or a pivot keeps its head clear of where it will be in this many seconds.
const FORESIGHT: f32 = 0.04;

/// A clip that goes back by more than this many seconds in one update has been started again.
const REWIND: f32 = 0.1;
/// A body that is revived further than this many metres from where it lay is not seen to go there.
const FURTHEST_BLEND: f32 = 2.0;

/// A change of this, or of clip, is blended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum PoseState {
    Standing,
    Striding(Heading),
    Rising,
    Dropping,
    Acting,
    /// It is a ragdoll or a corpse.
    #[serde(alias = "Dead")]
    Limp,
    GettingUp,
    /// In a start, a stop or a pivot.
    InTransition,
}

/// One character's pose, and the memory that keeps it smooth from tick to tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Poser {
    /// The finished pose.
    #[serde(skip)]
    pub posed: Posed,
    state: Option<PoseState>,
    /// The name of the clip that an action or a stance has chosen, and its time.
    clip: (String, f32),
    state_time: f32,
    /// How hard it last landed, from 0 to 1.
    impact: f32,
    descent: f32,
    /// Seconds since it was first posed.
    clock: f32,
    reaction: Reaction,
    /// While it is limp, or getting up.
    falling: Option<Box<Falling>>,
    holding: Holding,
    /// Whether an action or a posture has the body, or is still being blended out of.
    may_lean_out: bool,
    blend: Blend,
    #[serde(alias = "carriage")]
    lean: ProceduralLean,
    footing: FootIk,
    /// Before an action has changed the pose.
    unhandled_head: Inertia,
    smoothing: Smoothing,
    legs: [LegInertia; 2],
}

impl Poser {
    /// Poses the character `dt` seconds on.
    pub fn pose(&mut self, stride: &Stride, moves: &Moves, pawn: &Pawn, world: &World, dt: f32) {
        let (Some(rig), solids) = (world.rig, world.around.solids) else { return };
        let doing = moves.performance(pawn);
        self.enter((rig, stride, &pawn.body), world, doing, dt);
        if rig.is_creature() {
            self.play((rig, stride, &pawn.body), solids, doing);
            self.finish_creature(rig, stride, pawn, dt);
            return moves.pose_action(pawn, world, &mut self.posed);
        }
        match (self.state == Some(PoseState::Limp)).then(|| self.falling.get_or_insert_default()) {
            Some(falling) => {
                falling.lie(
                    rig,
                    world.around,
                    (pawn, self.reaction.blow.take()),
                    [self.state_time, dt],
                    &mut self.posed,
                );
                if self.blend.apply(rig, &mut self.posed.pose, dt) {
                    self.posed.locate(&rig.skeleton, &standing(pawn.body.position, pawn.body.yaw));
                }
                (self.unhandled_head, self.lean, self.footing, self.reaction) = Default::default();
            }
            None => {
                self.play((rig, stride, &pawn.body), solids, doing);
                self.refine((rig, stride, pawn), world, doing, dt);
            }
        }
        moves.pose_action(pawn, world, &mut self.posed);
        self.smoothing.smooth_head(rig, solids, self.may_lean_out, &mut self.posed, dt);
        self.smoothing.smooth_hands(rig, solids, &mut self.posed, dt);
        self.blend.remember(&self.posed.pose, dt);
        moves.pose(pawn, world, &mut self.posed);
        for (side, (leg, step)) in self.legs.iter_mut().zip(&stride.steps).enumerate() {
            leg.apply((rig, side), stride.is_grounded() && step.is_planted(), solids, &mut self.posed, dt);
        }
        if !rig.props.is_empty() || pawn.weapon().is_some() {
            self.holding.apply(rig, moves, pawn, &mut self.posed, dt);
        }
    }

    /// Takes the pose of the clips.
    fn play(&mut self, (rig, stride, body): (&Rig, &Stride, &Body), solids: Solids, doing: Performance) {
        let (time, pose) = (self.state_time, &mut self.posed.pose);
        match doing {
            _ if let Some((clip, time, yaw)) = stride.transition(rig) => {
                // The whole turn is put in the hips, which have none left when the clip ends.
                clip.pose(time, pose);
                self.posed.locate(&rig.skeleton, &standing(body.position, body.yaw));
                return self.posed.swing(&rig.skeleton, rig.hips, body.position, turned(turn_between(body.yaw, yaw)));
            }
            Performance::GettingUp(clips, share) => {
                return self.falling.get_or_insert_default().get_up(rig, solids, body, (clips, share), &mut self.posed);
            }
            Performance::Clip(clip, time) | Performance::GroundedClip(clip, time) => clip.pose(time, pose),
            Performance::Loop(clip, time) => clip.pose(time.rem_euclid(clip.length), pose),
            Performance::Dead | Performance::Limp => rig.death.pose(time, pose),
            Performance::Grounded(stance) => {
                stride.pose(&rig.gaits, stance.unwrap_or(&rig.idle), pose);
                self.add_landing(rig, stride);
            }
            Performance::Postured(posture) => stride.pose(&posture.gaits, &posture.idle, pose),
            Performance::Airborne if self.state == Some(PoseState::Rising) => rig.jump.pose(time, pose),
            Performance::Airborne => rig.fall.pose(time % rig.fall.length, pose),
        }
        self.posed.locate(&rig.skeleton, &standing(body.position, body.yaw));
    }

    /// A creature's clips are only layered and blended. It rocks when it is hit, and with no clip to die in it keels over.
    fn finish_creature(&mut self, rig: &Rig, stride: &Stride, pawn: &Pawn, dt: f32) {
        const KEELING: f32 = 0.5;
        let (body, frame) = (&pawn.body, standing(pawn.body.position, pawn.body.yaw));
        add_layers(rig, pawn, (self.clock + stride.head_start(), false), &frame, &mut self.posed);
        self.blend.apply(rig, &mut self.posed.pose, dt);
        self.blend.remember(&self.posed.pose, dt);
        self.posed.locate(&rig.skeleton, &frame);
        let has_no_death = !pawn.is_alive() && rig.death.name.is_empty();
        let keeled =
            forward(body.yaw) * FRAC_PI_2 * smooth_progress(0.0, KEELING, self.state_time) * f32::from(has_no_death);
        self.posed.swing(&rig.skeleton, rig.hips, body.position, Quat::new(keeled + self.reaction.rocking(dt)));
    }

    /// Adds the layers, the lean and the blend, and sets the feet down.
    fn refine(&mut self, (rig, stride, pawn): (&Rig, &Stride, &Pawn), world: &World, doing: Performance, dt: f32) {
        let (body, solids) = (&pawn.body, world.around.solids);
        let (who, frame) = ((rig, stride, body), standing(body.position, body.yaw));
        let is_free = !matches!(self.state, Some(PoseState::Acting | PoseState::GettingUp));
        let is_in_transition = self.state == Some(PoseState::InTransition);
        if matches!(doing, Performance::GroundedClip(..)) && !body.mode.is_on_a_path() {
            // A clip that strikes at once would have its blow blended away. So fast a hand hides the hurry.
            let speed = self.smoothing.follow_clip(rig, &frame, &self.posed, dt);
            self.blend.hurry(2.5 * dt * progress(3.0, 8.0, speed) * (1.0 - progress(1.0, 2.0, stride.pace)));
        }
        add_layers(
            rig,
            pawn,
            (self.clock + stride.head_start(), is_free && !is_in_transition),
            &frame,
            &mut self.posed,
        );
        self.lean.lean(who, solids, interest(pawn, world).filter(|_| !is_in_transition), is_free, &mut self.posed, dt);
        let is_blending = self.blend.apply(rig, &mut self.posed.pose, dt);
        self.may_lean_out = self.may_lean_out && is_blending
            || !is_free
            || is_in_transition
            || matches!(doing, Performance::Postured(_));
        if is_blending {
            self.posed.locate(&rig.skeleton, &frame);
        }
        let feet = rig.legs.map(|leg| *self.posed.frame(leg.end));
        self.reaction.apply(rig, body, if is_free { 1.0 } else { 0.35 }, &mut self.posed, dt);
        if *rig.settings.place_feet {
            let is_held = matches!(doing, Performance::Clip(..) | Performance::Loop(..) | Performance::GettingUp(..));
            self.lean.give(rig, is_held, &mut self.posed, dt);
            self.footing.lower_hips(rig, &mut self.posed, dt);
        }
        if is_in_transition {
            let ahead = forward(body.yaw) * stride.pace * FORESIGHT;
            rig.keep_head_clear_of((body.capsule(world.around.motor), ahead), solids, &mut self.posed);
        }
        if *rig.settings.place_feet {
            let lag = self.unhandled_head.offset(self.posed.position(rig.head), HEAD_ACCELERATION, dt);
            if lag.norm() > 1e-4 {
                self.posed.shift(&rig.skeleton, rig.hips, lag);
            }
            self.footing.apply(who, solids, feet, &mut self.posed, dt);
        }
        if matches!(doing, Performance::Airborne) {
            rig.keep_legs_short(solids, &mut self.posed);
        }
        self.unhandled_head.show(self.posed.position(rig.head), dt);
        self.descent = -body.velocity.y;
    }

    /// The frame of the weapon prefab that it holds, as seen from the bone of its right hand.
    pub fn weapon_in_hand(&self) -> Isometry {
        self.holding.weapon
    }

    pub fn forget_blend(&mut self) {
        self.blend = Blend::default();
    }

    /// Answers what has happened to its character.
    pub fn hear(&mut self, event: &Event) {
        match *event {
            Event::Struck(blow) => self.reaction.blow = Some(blow),
            Event::Damaged(_) => self.reaction.flinch(),
            Event::Teleported => self.cut(),
            _ => {}
        }
    }

    /// The seconds for which it has been a ragdoll, while that is awake.
    pub fn ragdoll_age(&self) -> Option<f32> {
        self.falling.as_ref()?.ragdoll.as_ref().filter(|ragdoll| !ragdoll.is_asleep()).map(|ragdoll| ragdoll.age)
    }

    /// Spares the work of its ragdoll, or of the one that it is about to be. One that is not down yet plays the death clip.
    pub fn freeze(&mut self, rig: &Rig, solids: Solids) {
        let falling = self.falling.get_or_insert_default();
        falling.is_over_budget = true;
        if falling.ragdoll.take_if(|ragdoll| !ragdoll.freeze(solids)).is_some() {
            self.blend.begin(*rig.settings.blend_time);
        }
    }

    /// Whether a corpse's pose will stay as it is. To `look_closely` takes some casts.
    pub fn lies_still(&self, solids: Solids, look_closely: bool) -> bool {
        let ragdoll = self.falling.as_ref().and_then(|falling| falling.ragdoll.as_ref());
        ragdoll.is_none_or(|ragdoll| ragdoll.is_settled(solids) && !(look_closely && ragdoll.is_disturbed(solids)))
    }

    /// Its floor has risen by some height.
    pub fn carry(&mut self, rise: f32) {
        self.footing.carry(rise);
    }

    /// It has been put somewhere else, which is no motion of its own.
    fn cut(&mut self) {
        (self.lean, self.footing, self.unhandled_head, self.smoothing, self.legs, self.descent) = Default::default();
        if self.falling.take().is_some() {
            (self.blend, self.state) = Default::default();
        }
    }

    fn enter(&mut self, (rig, stride, body): (&Rig, &Stride, &Body), world: &World, doing: Performance, dt: f32) {
        let on_foot = stride.gait().map_or(PoseState::Standing, PoseState::Striding);
        let (state, clip, time) = match doing {
            _ if let Some((clip, time, _)) = stride.transition(rig) => (PoseState::InTransition, Some(clip), time),
            Performance::Grounded(stance) => (on_foot, stance, 0.0),
            Performance::Postured(posture) => (on_foot, Some(&posture.idle), 0.0),
            Performance::Airborne if body.velocity.y > 0.0 => (PoseState::Rising, None, 0.0),
            Performance::Airborne => (PoseState::Dropping, None, 0.0),
            Performance::Clip(clip, time) | Performance::GroundedClip(clip, time) => {
                (PoseState::Acting, Some(clip), time)
            }
            Performance::Loop(clip, _) => (PoseState::Acting, Some(clip), 0.0),
            Performance::Dead | Performance::Limp => (PoseState::Limp, None, 0.0),
            Performance::GettingUp(..) => (PoseState::GettingUp, None, 0.0),
        };
        let name = clip.map_or("", |clip| &clip.name);
        if Some(state) != self.state || name != self.clip.0 || time < self.clip.1 - REWIND {
            let slowness = match state {
                // A fall sets in slowly, so that stepping off a kerb does not fling the arms up.
                PoseState::Dropping => 2.0,
                PoseState::GettingUp => 1.25,
                // The brake is over in the time of a whole blend.
                PoseState::InTransition => 0.65,
                _ => 1.0,
            };
            self.blend.begin(*rig.settings.blend_time * slowness);
            self.change_footing(state, (rig, body), world);
            // The blend's first pose holds all that was added to the last one.
            let added = [self.footing.hand_over(), std::mem::take(&mut self.unhandled_head.lag)];
            self.lean.hand_over(added);
            self.smoothing.hand_over();
            name.clone_into(&mut self.clip.0);
            let is_on_foot =
                |state| matches!(state, Some(PoseState::Standing | PoseState::Striding(_) | PoseState::InTransition));
            if !(is_on_foot(self.state) && is_on_foot(Some(state))) {
                (self.state_time, self.impact) = (0.0, libm::powf(progress(1.0, 9.0, self.descent), 0.8));
            }
            self.state = Some(state);
        }
        // A clip that is sped up has its blend sped up with it.
        if matches!(doing, Performance::GroundedClip(..)) && !body.mode.is_on_a_path() {
            self.blend.hurry((time - self.clip.1 - dt).clamp(0.0, 0.6 * dt));
        }
        self.clip.1 = time;
        (self.state_time, self.clock) = (self.state_time + dt, (self.clock + dt) % LONGEST_CLIP);
    }

    /// Goes limp as it enters that state, and stops being so as it leaves it.
    fn change_footing(&mut self, state: PoseState, (rig, body): (&Rig, &Body), world: &World) {
        let is_far = |hips: &Isometry| {
            (hips.translation.vector - rig.skeleton.rest.0[rig.hips].translation.vector).norm() > FURTHEST_BLEND
        };
        if state == PoseState::Limp && !rig.is_creature() {
            let falling = self.falling.get_or_insert_default();
            falling.go_limp(rig, world.around, body, &self.blend, self.reaction.blow.is_some());
            falling.ragdoll.iter().for_each(|_| self.blend.skip());
        } else if self.falling.take().is_some()
            && self.blend.shown().is_some_and(|([_, last], _)| last.0.get(rig.hips).is_some_and(is_far))
        {
            self.blend.skip();
            (self.unhandled_head, self.smoothing, self.legs) = Default::default();
        }
    }

    /// A runner takes a landing in stride.
    fn add_landing(&mut self, rig: &Rig, stride: &Stride) {
        let settling = 1.0 - smooth_progress(0.6 * rig.land.length, rig.land.length, self.state_time);
        let weight = self.impact * settling * (1.0 - 0.8 * progress(0.5, 3.2, stride.pace));
        rig.land.blend_into(self.state_time, weight, &mut self.posed.pose);
    }
}
