//! A body from the moment that it goes limp: a ragdoll, or else the death clip, and then getting up where it lies.

use super::{
    blend::Blend,
    ragdoll::{Muscles, Ragdoll},
};
use crate::{
    math::{
        DOWN, Isometry, Quat, UP, Vec3, flat, flat_direction, smooth_progress, standing, turn_between, turned, yaw_of,
    },
    sim::{
        character::{Blow, Pawn},
        clips::{Clip, Posed, Rig},
        collision::Solids,
        motor::{Body, Surroundings},
    },
};
use serde::{Deserialize, Serialize};

/// With no blow, it falls the way that its death clip does, at this many metres a second.
const TOPPLING: f32 = 2.3;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Falling {
    pub ragdoll: Option<Ragdoll>,
    /// It is to play the clip, since too many others are falling.
    pub is_over_budget: bool,
    lying: Option<Lying>,
}

/// How a body lay as it began to get up.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Lying {
    is_prone: bool,
    /// From where the clip has it.
    turn: f32,
    offset: Vec3,
}

impl Falling {
    /// Makes a ragdoll of the last poses, if it is to have one. `is_struck` is whether a blow is about to move that.
    pub fn go_limp(&mut self, rig: &Rig, around: Surroundings, body: &Body, blend: &Blend, is_struck: bool) {
        self.lying = None;
        if self.ragdoll.is_some() || self.is_over_budget || !*rig.settings.ragdoll {
            return;
        }
        let first = rig.posed(&rig.death, 0.0).pose;
        let shown = blend.shown().filter(|([_, last], _)| last.0.len() == first.0.len());
        let ragdoll = self.ragdoll.insert(Ragdoll::new(rig, around, body, shown.unwrap_or(([&first; 2], 0.0))));
        let fallen = rig.posed(&rig.death, rig.death.length).position(rig.head);
        let direction = flat_direction(body.velocity).filter(|_| flat(body.velocity).norm() > 1.0);
        if let Some(direction) = direction.or(flat_direction(turned(body.yaw) * fallen)).filter(|_| !is_struck) {
            ragdoll.topple(direction * TOPPLING, *around.motor.height);
        }
    }

    /// Poses one who has been limp for some seconds.
    pub fn lie(
        &mut self,
        rig: &Rig,
        around: Surroundings,
        (pawn, blow): (&Pawn, Option<Blow>),
        [time, dt]: [f32; 2],
        posed: &mut Posed,
    ) {
        let frame = standing(pawn.body.position, pawn.body.yaw);
        self.ragdoll.take_if(|ragdoll| !ragdoll.fits(rig));
        let Some(ragdoll) = &mut self.ragdoll else {
            rig.death.pose(time, &mut posed.pose);
            posed.locate(&rig.skeleton, &frame);
            lay_on_ground(rig, around.solids, &pawn.body, smooth_progress(0.0, rig.death.length / 2.0, time), posed);
            return rig.keep_clear(around.motor.capsule(pawn.body.position), around.solids, true, posed);
        };
        blow.inspect(|blow| ragdoll.take_blow(blow));
        ragdoll.advance(rig, around, if pawn.is_alive() { Muscles::Following(&pawn.body) } else { Muscles::Dead }, dt);
        ragdoll.pose(rig, *around.motor.height, &frame, posed);
    }

    /// `posed` comes with the last pose. It ends up where the capsule is, and facing as that does.
    pub fn get_up(
        &mut self,
        rig: &Rig,
        solids: Solids,
        body: &Body,
        (clips, share): (&[Clip; 2], f32),
        posed: &mut Posed,
    ) {
        let frame = standing(body.position, body.yaw);
        let Lying { is_prone, turn, offset } = *self.lying.get_or_insert_with(|| {
            if posed.pose.0.len() != rig.skeleton.rest.0.len() {
                clips[0].pose(0.0, &mut posed.pose);
            }
            posed.locate(&rig.skeleton, &Isometry::identity());
            let is_prone = (rig.collar(posed).rotation * Vec3::z()).y < 0.0;
            let first = rig.posed(&clips[usize::from(is_prone)], 0.0);
            let [own, clips] =
                [&*posed, &first].map(|posed| yaw_of(posed.position(rig.head) - posed.position(rig.hips)));
            let turn = turn_between(clips, own);
            Lying {
                is_prone,
                turn,
                offset: flat(posed.position(rig.hips) - turned(turn) * first.position(rig.hips)).cap_magnitude(1.0),
            }
        });
        let (clip, left) = (&clips[usize::from(is_prone)], 1.0 - smooth_progress(0.2, 0.8, share));
        clip.pose(share * clip.length, &mut posed.pose);
        posed.locate(&rig.skeleton, &frame);
        posed.swing(&rig.skeleton, rig.hips, body.position, turned(turn * left));
        posed.shift(&rig.skeleton, rig.hips, frame.rotation * offset * left);
        lay_on_ground(rig, solids, body, left, posed);
    }
}

/// Tilts a pose that lies on level ground by a share of the slope from its feet to its head.
fn lay_on_ground(rig: &Rig, solids: Solids, body: &Body, share: f32, posed: &mut Posed) {
    const REACH: f32 = 0.8;
    let ground = |bone: usize| {
        let above = flat(posed.position(bone)) + UP * (body.position.y + REACH);
        solids.ray(above, DOWN, 2.0 * REACH).filter(|hit| hit.depth.is_none()).map(|hit| hit.point)
    };
    let along = ground(rig.head).zip(ground(rig.legs[0].end)).map(|(head, feet)| head - feet);
    if let Some(tilt) = along
        .filter(|along| flat(*along).norm() > 0.4)
        .and_then(|along| Quat::scaled_rotation_between(&flat(along), &along, share))
    {
        posed.swing(&rig.skeleton, rig.hips, body.position, tilt);
    }
}
