//! `traceur bake`.

use crate::{Failure, outcome::say};
use indicatif::ProgressBar;
use std::{collections::BTreeMap, path::Path};
use traceur_authoring::baking::bake_file;

pub fn bake(root: &Path, scene: &Path) -> Result<(), Failure> {
    let bar = ProgressBar::new(100);
    let baked = bake_file(root, scene, &|share| {
        bar.set_position((100.0 * share) as u64);
        true
    });
    bar.finish_and_clear();
    for navmesh in baked.map_err(|cause| Failure::Bake { scene: scene.to_owned(), cause })? {
        let mut counts = BTreeMap::<_, usize>::new();
        navmesh.links().for_each(|link| *counts.entry(link.action).or_default() += 1);
        let [vaults, mantles, jumps, drops] =
            ["vault", "mantle", "jump", "drop"].map(|action| counts.remove(action).unwrap_or(0));
        let others: String = counts.iter().map(|(action, count)| format!("{count} {action}, ")).collect();
        say(format!(
            "Baked {}: {} triangles; {others}{vaults} vault, {mantles} mantle, {jumps} jump and {drops} drop links, for a radius of {} m",
            scene.display(),
            navmesh.surface.count(),
            navmesh.size().radius
        ))?;
    }
    Ok(())
}
