//! The obstacle prefabs. Each part is a box mesh with a collider that follows it.

use super::body_prefab;
use crate::{Outcome, workshop::Workshop};
use fyrox::scene::{base::BaseBuilder, collider::ColliderBuilder, rigidbody::RigidBodyType};
use traceur::{
    ColliderFit,
    internal::{fit_collider, math::Vec3},
};
use traceur_authoring::{project::prefab_path, stage};

/// A name, the middle of its underside, its size and its material.
type Part = (&'static str, [f32; 3], [f32; 3], &'static str);

#[rustfmt::skip]
const OBSTACLES: &[(&str, &[Part])] = &[
    ("Block", &[("Box", [0.0, 0.0, 0.0], [1.0, 1.0, 1.0], "structure")]),
    ("Wall", &[("Slab", [0.0, 0.0, 0.0], [3.0, 1.0, 0.4], "vaultable")]),
    ("Crate", &[("Box", [0.0, 0.0, 0.0], [1.0, 1.0, 1.0], "timber")]),
    ("Fence", &[
        ("Top board", [0.0, 0.85, 0.0], [3.0, 0.25, 0.06], "timber"),
        ("Middle board", [0.0, 0.5, 0.0], [3.0, 0.25, 0.06], "timber"),
        ("Bottom board", [0.0, 0.15, 0.0], [3.0, 0.25, 0.06], "timber"),
        ("Left post", [1.5, 0.0, 0.0], [0.14, 1.16, 0.14], "structure"),
        ("Right post", [-1.5, 0.0, 0.0], [0.14, 1.16, 0.14], "structure"),
    ]),
    ("Rail", &[
        ("Bar", [0.0, 0.92, 0.0], [3.0, 0.08, 0.08], "vaultable"),
        ("Left post", [1.46, 0.0, 0.0], [0.08, 0.92, 0.08], "structure"),
        ("Right post", [-1.46, 0.0, 0.0], [0.08, 0.92, 0.08], "structure"),
    ]),
    ("Window", &[
        ("Sill", [0.0, 0.0, 0.0], [1.8, 1.0, 0.3], "vaultable"),
        ("Lintel", [0.0, 2.55, 0.0], [1.8, 0.45, 0.3], "structure"),
        ("Left jamb", [1.2, 0.0, 0.0], [0.6, 3.0, 0.3], "structure"),
        ("Right jamb", [-1.2, 0.0, 0.0], [0.6, 3.0, 0.3], "structure"),
    ]),
];

pub fn write(workshop: &mut Workshop) -> Outcome {
    for (name, parts) in OBSTACLES {
        let (mut scene, _) = body_prefab(BaseBuilder::new().with_name(name), RigidBodyType::Static);
        for &(part, underside, size, material) in *parts {
            let center = Vec3::from(underside) + Vec3::y() * size[1] / 2.0;
            let mesh = stage::block(
                &mut scene.graph,
                part,
                center,
                size.into(),
                workshop.load(stage::material_path(material))?,
            );
            let mut fit = ColliderFit::default();
            *fit.mesh = mesh;
            let collider =
                ColliderBuilder::new(BaseBuilder::new().with_name(format!("{part} collider")).with_script(fit))
                    .build(&mut scene.graph);
            scene.graph.update_hierarchical_data();
            fit_collider(&mut scene.graph, collider.to_base(), mesh).ok_or("a part has no mesh")?;
        }
        workshop.add_scene(prefab_path(&name.to_lowercase()), scene)?;
    }
    Ok(())
}
