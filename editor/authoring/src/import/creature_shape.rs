//! Where a model that is no humanoid has its hips and its head, and how it stands.

use super::{
    ImportError,
    bones::Bones,
    names::words,
    parts::{COUNT, HEAD, HIPS, Parts},
};
use std::{f32::consts::FRAC_PI_2, path::Path};
use traceur::math::{Isometry, Quat, Vec3, flat, is_finite};

/// Its hips and its head, and what stands it at the origin, facing +Z, at some height.
pub(super) fn measure(
    bones: &Bones,
    file: &Path,
    height: f32,
    chosen: &[(usize, String)],
) -> Result<(Parts, (Isometry, f32)), ImportError> {
    let unusable = |cause: &str| ImportError::unusable(file, cause);
    let named = |part: usize| {
        let name = chosen.iter().rfind(|(own, name)| *own == part && !name.is_empty()).map(|(_, name)| name);
        name.map(|name| bones.named(name).ok_or_else(|| unusable(&format!("it has no bone {name:?}")))).transpose()
    };
    let called =
        |names: &[&str]| bones.all().find(|&bone| words(&bones.names[bone]).iter().any(|own| names.contains(&&**own)));
    let foremost = || bones.all().max_by(|&a, &b| bones.position(a).z.total_cmp(&bones.position(b).z));
    let first = bones.all().find(|&bone| bones.weights[bone] > 0.0).or(bones.all().next());
    let hips = named(HIPS)?.or(called(&["hips", "pelvis"])).or(first);
    let head = named(HEAD)?.or(called(&["head", "skull"])).or_else(foremost);
    let (hips, head) = hips.zip(head).ok_or_else(|| unusable("it has no bones"))?;

    let points = Vec::from_iter(bones.skin.points(&bones.world).map(|own| own.position).filter(|&own| is_finite(own)));
    let [low, high] = [f32::min, f32::max].map(|pick| points.iter().map(|own| own.y).reduce(pick).unwrap_or(0.0));
    let scale = Some(height / (high - low)).filter(|scale| scale.is_finite() && *scale > 0.0);
    let scale = scale.ok_or_else(|| unusable("its meshes have no height"))?;
    // Models are built square to their axes. One whose head is over its hips faces the way that glTF says.
    let ahead = flat(bones.position(head) - bones.position(hips)) * scale;
    let quarters = if ahead.norm() > 0.2 * height { (ahead.x.atan2(ahead.z) / FRAC_PI_2).round() } else { 0.0 };
    let rotation = Quat::from_scaled_axis(Vec3::y() * -quarters * FRAC_PI_2);
    let origin = flat(rotation * bones.position(hips).lerp(&bones.position(head), 0.5)) + Vec3::y() * low;
    let mut parts = [None; COUNT];
    (parts[HIPS], parts[HEAD]) = (Some(hips), Some(head));
    Ok((parts, (Isometry::from_parts((-origin * scale).into(), rotation), scale * bones.handedness())))
}
