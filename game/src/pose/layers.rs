//! Mixes layers into a pose.

use crate::{
    math::{Isometry, mix_rotations},
    sim::{
        character::Pawn,
        clips::{LayerBlend, Posed, Rig},
    },
};

/// The Animator's come first, and are `clock` seconds on. `is_upright` is whether no action's clip has the body.
pub(super) fn add_layers(rig: &Rig, pawn: &Pawn, (clock, is_upright): (f32, bool), body: &Isometry, posed: &mut Posed) {
    let standing = rig.settings.layers.iter().map(|own| (&*own.clip, *own.blend, *own.weight, None));
    let played = pawn.layers.0.iter().map(|own| (&own.play.clip, own.play.blend, own.weight, Some(own.time)));
    for (name, blend, weight, time) in standing.filter(|_| pawn.is_alive()).chain(played) {
        let Some(Ok(clip)) = rig.clips.0.get(name) else { continue };
        let (time, skeleton) = (time.unwrap_or(clock % clip.length), &rig.skeleton);
        if blend == LayerBlend::Additive {
            clip.add_to(time, weight, 1..skeleton.bones.len(), &mut posed.pose);
            posed.locate(skeleton, body);
            continue;
        }
        let before = posed.frame(rig.spine).rotation;
        clip.blend_bones_into(time, weight, rig.spine..skeleton.bones[rig.spine].end, &mut posed.pose);
        posed.locate(skeleton, body);
        // The back faces as it does in the clip, and not as the hips of a stride would swing it.
        if is_upright {
            let own = body.rotation * rig.posed(clip, time).frame(rig.spine).rotation;
            let wanted = mix_rotations(&before, &own, 0.85 * weight);
            posed.turn(skeleton, rig.spine, wanted * posed.frame(rig.spine).rotation.inverse());
        }
    }
}
