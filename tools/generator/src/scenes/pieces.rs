//! The prefabs of a level's pieces.

use super::obstacles::add_solid_part;
use crate::{Outcome, materials, props, workshop::Workshop};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    material::MaterialResource,
    scene::{Scene, base::BaseBuilder, graph::Graph, node::Node, pivot::PivotBuilder, rigidbody::RigidBodyType},
    script::ScriptTrait,
};
use traceur::{
    Checkpoint, Finish, Hazard, KeepOut, Moving, NavArea, Pickup, Shootable, Shuttle, Spawner, Trigger,
    math::{Quat, UP, Vec3},
};
use traceur_authoring::{project::prefab_path, stage};

/// The thickness of a mark on the floor, and the width of a line of one.
const PAINT: f32 = 0.008;
const LINE: f32 = 0.12;

/// The middle of a box's underside, and its size.
type Shape = ([f32; 3], [f32; 3]);

pub fn write(workshop: &mut Workshop) -> Outcome {
    let colors =
        [("signal", [70, 150, 255]), ("safe", [70, 230, 120]), ("danger", [255, 70, 30]), ("prize", [255, 196, 50])];
    let [signal, safe, danger, prize] = colors.map(|(name, color)| materials::glowing(workshop, name, color));
    let (signal, safe, danger, prize) = (signal?, safe?, danger?, prize?);
    write_shuttles(workshop)?;
    write_pickups(workshop, &safe, &prize)?;
    write_checkpoint(workshop, &safe)?;

    let mut scene = volume(workshop, "Trigger", [3.0, 2.5, 2.0])?;
    mark_floor(&mut scene.graph, [3.0, 2.0], &signal);
    save(workshop, scene, Trigger::default())?;

    let mut scene = volume(workshop, "Hazard", [3.0, 0.3, 3.0])?;
    let sensor = scene.graph.find_handle_by_name_from_root("Volume collider");
    scene.graph[sensor].add_script(KeepOut::default());
    glow(&mut scene.graph, "Embers", ([0.0; 3], [3.0, 0.04, 3.0]), &danger);
    save(workshop, scene, Hazard::default())?;

    let mut scene = volume(workshop, "Finish", [3.0, 3.0, 1.0])?;
    mark_floor(&mut scene.graph, [3.0, 1.0], &prize);
    for (name, side) in [("Left post", 1.44), ("Right post", -1.44)] {
        glow(&mut scene.graph, name, ([side, 0.0, 0.0], [LINE, 3.0, LINE]), &prize);
    }
    glow(&mut scene.graph, "Banner", ([0.0, 2.7, 0.0], [2.76, 0.3, 0.05]), &prize);
    save(workshop, scene, Finish::default())?;

    let mut scene = volume(workshop, "Mud", [4.0, 0.5, 4.0])?;
    let (mut area, earth) = (NavArea::default(), materials::plain(workshop, "mud", [92, 66, 44])?);
    (*area.cost, *area.speed) = (2.0, 0.4);
    glow(&mut scene.graph, "Puddle", ([0.0, 0.002, 0.0], [4.0, PAINT, 4.0]), &earth);
    save(workshop, scene, area)?;

    let (mut scene, _) = stage::body_prefab(BaseBuilder::new().with_name("Bullseye"), RigidBodyType::Static);
    add_solid_part(workshop, &mut scene.graph, ("Post", [0.0; 3], [0.08, 1.2, 0.08], "structure"))?;
    add_solid_part(workshop, &mut scene.graph, ("Plate", [0.0, 1.2, 0.0], [0.6, 0.6, 0.08], "timber"))?;
    glow(&mut scene.graph, "Mark", ([0.0, 1.38, 0.0], [0.24, 0.24, 0.1]), &signal);
    save(workshop, scene, Shootable::default())?;

    let (mut scene, mut spawner) = (Scene::new(), Spawner::default());
    let root = scene.graph.root();
    scene.graph[root].set_name("Spawner");
    *spawner.prefab = Some(workshop.project.prefab("wrath")?);
    mark_floor(&mut scene.graph, [1.2, 1.2], &danger);
    save(workshop, scene, spawner)
}

fn write_shuttles(workshop: &mut Workshop) -> Outcome {
    let mut lift = Shuttle::default();
    (*lift.moves, *lift.travel, *lift.seconds) = (Moving::BackAndForth, UP * 4.0, 3.0);
    // The door is too high for any move.
    for (name, size, script) in [("Door", [3.0, 4.0, 0.3], Shuttle::default()), ("Lift", [3.0, 0.2, 3.0], lift)] {
        let (mut scene, _) =
            stage::body_prefab(BaseBuilder::new().with_name(name), RigidBodyType::KinematicPositionBased);
        add_solid_part(workshop, &mut scene.graph, ("Slab", [0.0; 3], size, "timber"))?;
        save(workshop, scene, script)?;
    }
    Ok(())
}

fn write_checkpoint(workshop: &mut Workshop, safe: &MaterialResource) -> Outcome {
    let (mut scene, mut checkpoint) = (volume(workshop, "Checkpoint", [3.0, 2.5, 2.0])?, Checkpoint::default());
    let (graph, structure) = (&mut scene.graph, workshop.load(stage::material_path("structure"))?);
    mark_floor(graph, [3.0, 2.0], safe);
    stage::block(graph, "Pole", Vec3::new(1.44, 1.1, 0.94), Vec3::new(0.06, 2.2, 0.06), structure);
    *checkpoint.light = glow(graph, "Flag", ([1.09, 1.75, 0.94], [0.64, 0.42, 0.02]), safe);
    save(workshop, scene, checkpoint)
}

fn write_pickups(workshop: &mut Workshop, safe: &MaterialResource, prize: &MaterialResource) -> Outcome {
    for name in ["Health", "Gun", "Key"] {
        let (mut scene, mut pickup) = (volume(workshop, name, [0.9, 1.6, 0.9])?, Pickup::default());
        let model =
            PivotBuilder::new(stage::base("Model", UP * 0.9, Quat::identity())).build(&mut scene.graph).to_base();
        let (shapes, material): (&[Shape], _) = match name {
            "Health" => (&[([0.0, -0.24, 0.0], [0.16, 0.48, 0.16]), ([0.0, -0.08, 0.0], [0.48, 0.16, 0.158])], safe),
            "Key" => (
                &[
                    ([0.0, 0.1, 0.0], [0.24, 0.2, 0.06]),
                    ([0.0, -0.3, 0.0], [0.07, 0.4, 0.05]),
                    ([0.08, -0.27, 0.0], [0.12, 0.12, 0.04]),
                ],
                prize,
            ),
            _ => (&[], prize),
        };
        for (index, &shape) in shapes.iter().enumerate() {
            let part = glow(&mut scene.graph, &format!("Part {}", index + 1), shape, material);
            scene.graph.link_nodes(part, model);
        }
        if name == "Gun" {
            let gun = props::add(workshop, &mut scene, model, "Gun", props::gun())?;
            scene.graph[gun].set_uniform_scale(2.0);
            *pickup.weapon = "Gun holder".to_owned();
        }
        mark_floor(&mut scene.graph, [0.7, 0.7], material);
        (*pickup.model, *pickup.health) = (model, if name == "Health" { *pickup.health } else { 0 });
        save(workshop, scene, pickup)?;
    }
    Ok(())
}

/// A sensor that follows an unseen box, so that it can be scaled.
fn volume(workshop: &Workshop, name: &str, size: [f32; 3]) -> Outcome<Scene> {
    let (mut scene, _) = stage::body_prefab(BaseBuilder::new().with_name(name), RigidBodyType::Static);
    add_solid_part(workshop, &mut scene.graph, ("Volume", [0.0; 3], size, "structure"))?;
    let [mesh, sensor] = ["Volume", "Volume collider"].map(|name| scene.graph.find_handle_by_name_from_root(name));
    scene.graph[mesh].set_visibility(false);
    scene.graph[sensor].as_collider_mut().set_is_sensor(true);
    Ok(scene)
}

fn glow(graph: &mut Graph, name: &str, (underside, size): Shape, material: &MaterialResource) -> Handle<Node> {
    let mesh = stage::block(graph, name, Vec3::from(underside) + UP * size[1] / 2.0, size.into(), material.clone());
    graph[mesh].set_cast_shadows(false);
    mesh
}

fn mark_floor(graph: &mut Graph, [width, depth]: [f32; 2], material: &MaterialResource) {
    for (name, side) in [("Left", 0.5), ("Right", -0.5)] {
        glow(graph, &format!("{name} line"), ([side * (width - LINE), 0.002, 0.0], [LINE, PAINT, depth]), material);
    }
    for (name, side) in [("Far", 0.5), ("Near", -0.5)] {
        let size = [width - 2.0 * LINE, PAINT, LINE];
        glow(graph, &format!("{name} line"), ([0.0, 0.002, side * (depth - LINE)], size), material);
    }
}

pub(super) fn save(workshop: &mut Workshop, mut scene: Scene, script: impl ScriptTrait) -> Outcome {
    let root = scene.graph.root();
    scene.graph[root].add_script(script);
    workshop.add_scene(prefab_path(&scene.graph[root].name().to_lowercase()), scene)
}
