//! Makes a character's pose: the clips, its lean, the blend from what went before, and then its hips and feet.

use super::{blend::Blend, foot_ik::FootIk, inertia::Inertia, interest::interest, lean::ProceduralLean};
use crate::{
    math::{Vec3, progress, smooth_progress, standing},
    sim::{
        character::{Look, Pawn},
        clips::{Clip, Gaits, Heading, Performance, Posed, Rig, Stride},
        collision::{Solids, shapes::Capsule},
        motor::Body,
        moves::framework::{Moves, World},
    },
};
use serde::{Deserialize, Serialize};

/// The greatest accelerations of the head and of a hand, in metres a second squared.
const HEAD_ACCELERATION: f32 = 170.0;
/// The head is held to this one as well, once an action has drawn the body to a hold or out of a wall.
const HANDLED_HEAD_ACCELERATION: f32 = 220.0;
/// Whatever that costs, its joint keeps this many metres from solids.
const LEAST_HEAD_ROOM: f32 = 0.065;
const HAND_ACCELERATION: f32 = 380.0;

/// A clip that goes back by more than this many seconds in one update has been started again.
const REWIND: f32 = 0.1;

/// A change of this, or of clip, is blended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum PoseState {
    Standing,
    Striding(Heading),
    Rising,
    Dropping,
    Acting,
    Dead,
}

/// One character's pose, and the memory that keeps it smooth from tick to tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    /// Seconds since it was last hit, while it flinches.
    flinch: Option<f32>,
    /// Whether an action or a posture has the body, or is still being blended out of.
    may_lean_out: bool,
    blend: Blend,
    #[serde(alias = "carriage")]
    lean: ProceduralLean,
    footing: FootIk,
    /// Before an action has changed the pose, and after.
    head: [Inertia; 2],
    hands: [Inertia; 2],
}

impl Poser {
    /// Poses the character `dt` seconds on.
    pub fn pose(&mut self, stride: &Stride, moves: &Moves, pawn: &Pawn, world: &World, dt: f32) {
        let (Some(rig), solids) = (world.rig, world.around.solids) else { return };
        self.update((rig, stride, &pawn.body), solids, moves.performance(pawn), interest(pawn, world), dt);
        moves.pose_action(pawn, world, &mut self.posed);
        self.finish(rig, solids, dt);
        moves.pose(pawn, world, &mut self.posed);
    }

    /// `look` is where its head is to turn.
    fn update(&mut self, who: (&Rig, &Stride, &Body), solids: Solids, doing: Performance, look: Option<Look>, dt: f32) {
        let (rig, stride, body) = who;
        self.enter(who, doing, dt);
        let (time, pose) = (self.state_time, &mut self.posed.pose);
        match doing {
            Performance::Clip(clip, time) | Performance::GroundedClip(clip, time) => clip.pose(time, pose),
            Performance::Loop(clip, time) => clip.pose(time.rem_euclid(clip.length), pose),
            Performance::Dead => rig.death.pose(time, pose),
            Performance::Grounded(stance) => {
                self.stride(&rig.gaits, stride, stance.unwrap_or(&rig.idle));
                self.add_landing(rig, stride);
            }
            Performance::Postured(posture) => self.stride(&posture.gaits, stride, &posture.idle),
            Performance::Airborne if self.state == Some(PoseState::Rising) => rig.jump.pose(time, pose),
            Performance::Airborne => rig.fall.pose(time % rig.fall.length, pose),
        }
        let (is_free, frame) =
            (!matches!(self.state, Some(PoseState::Acting | PoseState::Dead)), standing(body.position, body.yaw));
        self.add_flinch(rig, is_free, dt);
        self.posed.locate(&rig.skeleton, &frame);
        self.lean.lean(who, solids, look, is_free, &mut self.posed, dt);
        let is_blending = self.blend.apply(rig, &mut self.posed.pose, dt);
        self.may_lean_out = self.may_lean_out && is_blending
            || self.state == Some(PoseState::Acting)
            || matches!(doing, Performance::Postured(_));
        if is_blending {
            self.posed.locate(&rig.skeleton, &frame);
        }
        if *rig.settings.place_feet {
            let feet = rig.legs.map(|leg| *self.posed.frame(leg.end));
            self.lean.give(
                rig,
                matches!(doing, Performance::Clip(..) | Performance::Loop(..) | Performance::Dead),
                &mut self.posed,
                dt,
            );
            self.footing.lower_hips(rig, &mut self.posed, dt);
            let lag = self.head[0].offset(self.posed.position(rig.head), HEAD_ACCELERATION, dt);
            if lag.norm() > 1e-4 {
                self.posed.shift(&rig.skeleton, rig.hips, lag);
            }
            self.footing.apply(who, solids, feet, &mut self.posed, dt);
        }
        if matches!(doing, Performance::Airborne) {
            rig.keep_legs_short(solids, &mut self.posed);
        }
        self.head[0].show(self.posed.position(rig.head), dt);
        self.descent = -body.velocity.y;
    }

    /// Smooths whatever an action has done to the head and the hands, and takes the pose as the one that a change would leave.
    fn finish(&mut self, rig: &Rig, solids: Solids, dt: f32) {
        let lag = self.head[1].offset(self.posed.position(rig.head), HANDLED_HEAD_ACCELERATION, dt);
        let head = Capsule::sphere(self.posed.position(rig.head) + lag, LEAST_HEAD_ROOM);
        let in_solid = self.may_lean_out.then(|| solids.overlap(head)).flatten();
        let lag = lag + in_solid.map_or(Vec3::zeros(), |hit| hit.normal * hit.depth.unwrap_or(0.0).min(0.2));
        if lag.norm() > 1e-4 && *rig.settings.place_feet {
            let limbs = [rig.arms, rig.legs];
            let tips = limbs.map(|pair| pair.map(|limb| self.posed.tip(limb)));
            self.posed.shift(&rig.skeleton, rig.hips, lag);
            for (&limb, &tip) in limbs.as_flattened().iter().zip(tips.as_flattened()) {
                self.posed.reach(&rig.skeleton, limb, tip);
            }
        }
        for (hand, arm) in self.hands.iter_mut().zip(rig.arms) {
            let lag = hand.offset(self.posed.tip(arm), HAND_ACCELERATION, dt);
            if lag.norm() > 1e-4 {
                let palm = self.posed.tip(arm);
                let wall = solids.between(palm, palm + lag).filter(|wall| wall.depth.is_none());
                let out = wall.map_or(Vec3::zeros(), |wall| wall.normal * (wall.point - palm - lag).dot(&wall.normal));
                self.posed.reach(&rig.skeleton, arm, palm + lag + out);
            }
            hand.show(self.posed.tip(arm), dt);
        }
        self.head[1].show(self.posed.position(rig.head), dt);
        self.blend.remember(&self.posed.pose, dt);
    }

    pub fn forget_blend(&mut self) {
        self.blend = Blend::default();
    }

    /// Starts the hit reaction.
    pub fn flinch(&mut self) {
        self.flinch = Some(0.0);
    }

    /// Its floor has risen by some height.
    pub fn carry(&mut self, rise: f32) {
        self.footing.carry(rise);
    }

    /// It has been put somewhere else, which is no motion of its own.
    pub fn cut(&mut self) {
        (self.lean, self.footing, self.head, self.hands, self.descent) = Default::default();
    }

    fn add_flinch(&mut self, rig: &Rig, is_free: bool, dt: f32) {
        self.flinch = self.flinch.map(|time| time + dt).filter(|&time| time < rig.flinch.length);
        let Some(time) = self.flinch else { return };
        // An action goes on through a hit, and must stay near its hit boxes and handholds.
        let share = if is_free { 1.0 } else { 0.3 };
        rig.flinch.add_to(time, share, rig.spine..rig.skeleton.bones[rig.spine].end, &mut self.posed.pose);
    }

    fn enter(&mut self, (rig, stride, body): (&Rig, &Stride, &Body), doing: Performance, dt: f32) {
        let on_foot = stride.gait().map_or(PoseState::Standing, PoseState::Striding);
        let (state, clip, time) = match doing {
            Performance::Grounded(stance) => (on_foot, stance, 0.0),
            Performance::Postured(posture) => (on_foot, Some(&posture.idle), 0.0),
            Performance::Airborne if body.velocity.y > 0.0 => (PoseState::Rising, None, 0.0),
            Performance::Airborne => (PoseState::Dropping, None, 0.0),
            Performance::Clip(clip, time) | Performance::GroundedClip(clip, time) => {
                (PoseState::Acting, Some(clip), time)
            }
            Performance::Loop(clip, _) => (PoseState::Acting, Some(clip), 0.0),
            Performance::Dead => (PoseState::Dead, None, 0.0),
        };
        let name = clip.map_or("", |clip| &clip.name);
        if Some(state) != self.state || name != self.clip.0 || time < self.clip.1 - REWIND {
            // A fall sets in slowly, so that stepping off a kerb does not fling the arms up.
            self.blend.begin(*rig.settings.blend_time * if state == PoseState::Dropping { 2.0 } else { 1.0 });
            // The blend's first pose holds all that was added to the last one.
            let added = [self.footing.hand_over(), std::mem::take(&mut self.head[0].lag)];
            self.lean.hand_over(added);
            self.hands.iter_mut().chain(&mut self.head[1..]).for_each(|joint| joint.lag = Default::default());
            name.clone_into(&mut self.clip.0);
            let is_on_foot = |state| matches!(state, Some(PoseState::Standing | PoseState::Striding(_)));
            if !(is_on_foot(self.state) && is_on_foot(Some(state))) {
                (self.state_time, self.impact) = (0.0, libm::powf(progress(1.0, 9.0, self.descent), 0.8));
            }
            self.state = Some(state);
        }
        self.clip.1 = time;
        self.state_time += dt;
    }

    fn stride(&mut self, gaits: &Gaits, stride: &Stride, stance: &Clip) {
        let (mix, pose) = (gaits.at(stride.heading, stride.pace), &mut self.posed.pose);
        let moving = progress(0.02, mix.walk.speed().max(0.1), stride.pace).sqrt();
        if moving > 0.0 {
            let [slower, faster] = mix.gaits;
            // Most keep to the speed of one gait, which then needs no other.
            let (first, share) = if mix.share > 0.995 { (faster, 0.0) } else { (slower, mix.share) };
            first.clip.pose(first.time(stride.phase), pose);
            faster.clip.blend_into(faster.time(stride.phase), share, pose);
            stance.blend_into(self.state_time % stance.length, 1.0 - moving, pose);
        } else {
            stance.pose(self.state_time % stance.length, pose);
        }
    }

    /// A runner takes a landing in stride.
    fn add_landing(&mut self, rig: &Rig, stride: &Stride) {
        let settling = 1.0 - smooth_progress(0.6 * rig.land.length, rig.land.length, self.state_time);
        let weight = self.impact * settling * (1.0 - 0.8 * progress(0.5, 3.2, stride.pace));
        rig.land.blend_into(self.state_time, weight, &mut self.posed.pose);
    }
}
