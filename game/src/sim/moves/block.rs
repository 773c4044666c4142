//! Holding a guard against blows and shots, and parrying with its first moment.

use crate::{
    math::{Isometry, Quat, Vec3, flat, flat_direction, forward, left_of, pulse, smooth_progress, yaw_of},
    settings::prelude::*,
    sim::{
        character::{Blow, Contact, DamageKind, Event, Impact, Look, Pawn},
        clips::Posed,
        moves::framework::{Action, Cue, Move, MoveMut, MoveRef, Passive, Progress, Start, World},
    },
};
use serde::{Deserialize, Serialize};

/// The seconds in which the guard is seen to come up or go down. It counts at once.
const RAISING: f32 = 0.14;
/// A block that begins within this many seconds of the last cannot parry, so tapping the key is no defence.
const PARRY_PAUSE: f32 = 0.35;
/// It turns to face an opponent that is in its guard and within this many metres.
const WATCHES_WITHIN: f32 = 5.0;
/// The force with which a parried attacker is driven back.
const REBOUND: f32 = 20.0;

settings! {
    /// Lets a character guard against blows and shots from ahead while block is held.
    pub struct Block("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7d2") {
        /// Clear this to switch the move off.
        enabled: bool = true,
        /// The width of its guard, in degrees.
        #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
        angle: f32 = 120.0,
        /// The share of the damage that gets through, from 0 to 1.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
        lets_through: f32 = 0.25,
        /// For this many seconds after the guard comes up it parries: it takes no damage, and the attacker staggers.
        #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
        parry_time: f32 = 0.15,
        /// A blow of this force breaks the guard, does all its damage, and staggers.
        #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
        breaks_at: f32 = 45.0,
        /// For how many seconds after that it cannot block.
        #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
        broken_for: f32 = 1.0,
        /// Top speed while it blocks, in metres a second.
        #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
        speed: f32 = 1.6,
    }
}

/// What Block remembers.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct BlockState {
    /// How much of the guard shows, from 0 to 1.
    raised: f32,
    was_held: bool,
    /// Seconds left in which it parries, in which it cannot, and in which it cannot block at all.
    parries_for: f32,
    parry_pause: f32,
    broken_for: f32,
    /// Seconds since a blow last met the guard.
    since_contact: Option<f32>,
}

/// A block that is being held.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blocking {}

fn is_held(me: &BlockState, pawn: &Pawn) -> bool {
    pawn.commands.block && me.broken_for <= 0.0 && pawn.is_alive() && pawn.body.is_standing()
}

impl Move for Block {
    const NAME: &'static str = "block";
    type Assets = ();
    type State = BlockState;
    type Action = Blocking;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, _: &World) -> Start<Blocking> {
        let begins = cue.press.is_none() && me.pawn.action().is_none() && is_held(me.state, me.pawn);
        if begins { Start::Begin(Blocking {}) } else { Start::Pass }
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Block {
    /// Whether something in a direction is in its guard.
    fn covers(&self, pawn: &Pawn, direction: Vec3) -> bool {
        flat_direction(direction)
            .is_some_and(|own| own.angle(&forward(pawn.body.yaw)).to_degrees() <= *self.angle / 2.0 + 0.01)
    }
}

impl Passive<Self> for Block {
    fn amend(&self, me: MoveMut<Self>, _: &World, dt: f32) {
        let (state, is_pressed) = (me.state, me.pawn.commands.block);
        for seconds in [&mut state.parries_for, &mut state.parry_pause, &mut state.broken_for] {
            *seconds = (*seconds - dt).max(0.0);
        }
        // It goes by the key, so that a guard that comes up again after a swing is no parry.
        if is_pressed && !state.was_held && state.parry_pause == 0.0 {
            state.parries_for = *self.parry_time;
        }
        state.parry_pause = if is_pressed { PARRY_PAUSE } else { state.parry_pause };
        state.was_held = is_pressed;
        state.raised = (state.raised + if me.is_running { dt } else { -dt } / RAISING).clamp(0.0, 1.0);
        state.since_contact = state.since_contact.map(|seconds| seconds + dt).filter(|_| state.raised > 0.0);
    }

    fn receive(&self, me: MoveMut<Self>, impact: &mut Impact) {
        let (state, pawn) = (me.state, me.pawn);
        let is_guarded = |blow: &Blow| me.is_running && state.broken_for <= 0.0 && self.covers(pawn, -blow.direction);
        let Some(mut blow) = impact.blow.filter(is_guarded) else { return };
        let contact = Contact::new(impact.damage.source, blow.point);
        state.since_contact = Some(0.0);
        if state.parries_for > 0.0 && impact.damage.kind != DamageKind::Blast {
            let mut rebound = Blow::new(blow.point, -blow.direction, REBOUND);
            (rebound.hit_stop, rebound.ignores_poise) = (blow.hit_stop, true);
            impact.rebound = (impact.damage.kind == DamageKind::Melee).then_some(rebound);
            impact.cancel();
            return pawn.events.push(Event::Parried(contact));
        }
        if blow.force >= *self.breaks_at {
            (state.broken_for, blow.ignores_poise) = (self.broken_for.max(1e-3), true);
            pawn.events.push(Event::BlockBroken(contact));
        } else {
            blow.force = 0.0;
            impact.scale(*self.lets_through);
            pawn.events.push(Event::Blocked(contact));
        }
        impact.blow = Some(blow);
    }

    /// The forearms come up before the face, which also lays a blade across it. A blow drives them back.
    fn pose(&self, me: MoveRef<Self>, world: &World, posed: &mut Posed) {
        let Some(rig) = world.rig.filter(|rig| me.state.raised > 0.0 && !rig.is_creature()) else { return };
        let (share, jolt) =
            (smooth_progress(0.0, 1.0, me.state.raised), me.state.since_contact.map_or(0.0, |time| pulse(time, 0.06)));
        let ahead = Look { yaw: me.pawn.body.yaw, pitch: 0.0 }.rotation();
        rig.bend_back(left_of(forward(me.pawn.body.yaw)) * (0.16 - 0.2 * jolt) * share, posed);
        let (collar, arm) = (rig.collar(posed).translation.vector, rig.arm_length());
        for (side, outward) in [(0, 1.0), (1, -1.0)] {
            let place = Vec3::new(0.2 * outward, 0.26, 0.56 - 0.14 * jolt + 0.04 * outward) * arm;
            // The knuckles are up and a little inward, and the thumbs toward each other.
            let rotation = Quat::new(Vec3::z() * 0.3 * outward)
                * Quat::face_towards(&Vec3::new(0.0, 1.0, 0.35), &(Vec3::x() * -outward));
            rig.set_fist(side, &Isometry::from_parts((collar + ahead * place).into(), ahead * rotation), share, posed);
        }
    }
}

impl Action<Block> for Blocking {
    fn is_light(&self) -> bool {
        true
    }

    fn step(&mut self, me: MoveMut<Block>, world: &World, dt: f32) -> Progress {
        let (pawn, goes_on) = (&*me.pawn, is_held(me.state, me.pawn) && me.pawn.veto_on(Block::NAME).is_none());
        if goes_on && !pawn.commands.strafes {
            let chosen =
                pawn.commands.target.and_then(|node| world.target(node)).map(|own| own.feet - pawn.body.position);
            let offsets = world.opponents(pawn).map(|other| other.feet - pawn.body.position);
            let near = offsets.filter(|offset| offset.norm() < WATCHES_WITHIN && me.script.covers(pawn, *offset));
            let watched = chosen.or_else(|| near.min_by(|a, b| a.norm().total_cmp(&b.norm())));
            let facing = watched.and_then(flat_direction).map(yaw_of).or(pawn.commands.facing);
            (me.pawn.commands.facing, me.pawn.commands.strafes) = (facing, watched.is_some());
        }
        if goes_on {
            me.pawn.commands.velocity = flat(me.pawn.commands.velocity).cap_magnitude(*me.script.speed);
        }
        me.pawn.move_as_commanded(world.around, dt);
        if goes_on { Progress::Going } else { Progress::Done }
    }
}
