//! The obstacle prefabs. Each part is a box mesh with a collider that follows it.

use crate::{Outcome, workshop::Workshop};
use fyrox::graph::SceneGraph;
use fyrox::scene::{base::BaseBuilder, collider::ColliderBuilder, graph::Graph, rigidbody::RigidBodyType};
use traceur::{ColliderFit, Ladder, SurfaceKind, internal::fit_collider, math::Vec3};
use traceur_authoring::{project::prefab_path, stage};

/// A name, the middle of its underside, its size and its material.
pub type Part = (&'static str, [f32; 3], [f32; 3], &'static str);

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

const SURFACES: [(&str, &str); 3] = [("Crate", "wood"), ("Fence", "wood"), ("Rail", "metal")];

/// The ladder's length, in rungs that are as far apart as a Ladder script's default.
const RUNGS: u8 = 10;

pub fn write(workshop: &mut Workshop) -> Outcome {
    for (name, parts) in OBSTACLES {
        let (mut scene, body) = stage::body_prefab(BaseBuilder::new().with_name(name), RigidBodyType::Static);
        if let Some((_, surface)) = SURFACES.iter().find(|(own, _)| own == name) {
            scene.graph[body].add_script(made_of(surface));
        }
        parts.iter().try_for_each(|&part| add_solid_part(workshop, &mut scene.graph, part))?;
        workshop.add_scene(prefab_path(&name.to_lowercase()), scene)?;
    }
    write_ladder(workshop)
}

/// One unseen box is all that is solid. Lengths that are stacked are climbed as one.
fn write_ladder(workshop: &mut Workshop) -> Outcome {
    let (ladder, base) = (Ladder::default(), BaseBuilder::new().with_name("Ladder"));
    let spacing = *ladder.rung_spacing;
    let (mut scene, _) = stage::body_prefab(base.with_script(ladder), RigidBodyType::Static);
    let (length, timber) = (spacing * f32::from(RUNGS), workshop.load(stage::material_path("timber"))?);
    add_solid_part(workshop, &mut scene.graph, ("Box", [0.0; 3], [0.6, length, 0.08], "timber"))?;
    let solid = scene.graph.find_handle_by_name_from_root("Box");
    scene.graph[solid].set_visibility(false);
    let rails = [0.275, -0.275].map(|side| ("Rail", Vec3::new(side, length / 2.0, 0.0), Vec3::new(0.05, length, 0.08)));
    let rungs =
        (1..=RUNGS).map(|rung| ("Rung", Vec3::y() * (spacing * f32::from(rung) - 0.02), Vec3::new(0.5, 0.035, 0.07)));
    for (index, (name, center, size)) in rails.into_iter().chain(rungs).enumerate() {
        stage::block(
            &mut scene.graph,
            &format!("{name} {}", if index < 2 { index + 1 } else { index - 1 }),
            center,
            size,
            Clone::clone(&timber),
        );
    }
    workshop.add_scene(prefab_path("ladder"), scene)
}

pub fn made_of(name: &str) -> SurfaceKind {
    let mut surface = SurfaceKind::default();
    *surface.name = name.to_owned();
    surface
}

pub fn add_solid_part(workshop: &Workshop, graph: &mut Graph, (name, underside, size, material): Part) -> Outcome {
    let center = Vec3::from(underside) + Vec3::y() * size[1] / 2.0;
    let mesh = stage::block(graph, name, center, size.into(), workshop.load(stage::material_path(material))?);
    let mut fit = ColliderFit::default();
    *fit.mesh = mesh;
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name(format!("{name} collider")).with_script(fit))
        .with_friction(stage::FRICTION)
        .build(graph);
    graph.update_hierarchical_data();
    fit_collider(graph, collider.to_base(), mesh).ok_or("a part has no mesh")?;
    Ok(())
}
