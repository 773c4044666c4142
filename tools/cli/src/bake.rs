//! `traceur bake`.

use crate::{Failure, outcome::say};
use indicatif::ProgressBar;
use std::path::Path;
use traceur::{LinkKind, internal::Baked};
use traceur_authoring::baking::bake_file;

pub fn bake(root: &Path, scene: &Path) -> Result<(), Failure> {
    let bar = ProgressBar::new(100);
    let baked = bake_file(root, scene, &|share| {
        bar.set_position((100.0 * share) as u64);
        true
    });
    bar.finish_and_clear();
    let baked: Baked = baked.map_err(|cause| Failure::Bake { scene: scene.to_owned(), cause })?;
    let [vaults, mantles, jumps, drops] = [LinkKind::Vault, LinkKind::Mantle, LinkKind::Jump, LinkKind::Drop]
        .map(|kind| baked.links().iter().filter(|link| link.kind == kind).count());
    let triangles = baked.surface.triangles.len();
    say(format!(
        "Baked {}: {triangles} triangles; {vaults} vault, {mantles} mantle, {jumps} jump and {drops} drop links",
        scene.display()
    ))
}
