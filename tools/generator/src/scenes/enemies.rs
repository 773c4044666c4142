//! The enemy prefabs. Each has a colour and a headpiece of its own, so it is known at a glance.

use super::characters::character;
use crate::{Outcome, glb::Glb, materials, shape::Shape, workshop::Workshop};
use fyrox::{
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
};
use serde_json::json;
use traceur::{AtRest, Enemy, Motor, internal::math::Vec3};
use traceur_authoring::project::prefab_path;

struct Breed {
    name: &'static str,
    shell: [u8; 3],
    accent: [u8; 3],
    /// In the frame of the head bone.
    headpiece: fn() -> Shape,
    pursuit_speed: f32,
    temper: fn(&mut Enemy),
}

const BREEDS: [Breed; 3] = [
    Breed {
        name: "Wanderer",
        shell: [132, 190, 96],
        accent: [240, 214, 130],
        headpiece: hat,
        pursuit_speed: 1.4,
        temper: |enemy| {
            (*enemy.at_rest, *enemy.sight_radius) = (AtRest::Wander, 6.0);
            (*enemy.links.vault, *enemy.links.jump, *enemy.links.drop) = (false, false, false);
        },
    },
    Breed {
        name: "Jumper",
        shell: [60, 128, 240],
        accent: [255, 222, 60],
        headpiece: ears,
        pursuit_speed: 3.5,
        temper: |enemy| {
            (*enemy.at_rest, *enemy.sight_radius) = (AtRest::Patrol, 6.0);
            (*enemy.rest_speed, *enemy.jump_interval, *enemy.links.vault) = (3.5, 1.5, false);
        },
    },
    Breed {
        name: "Wrath",
        shell: [78, 62, 72],
        accent: [240, 36, 40],
        headpiece: horns,
        pursuit_speed: 3.5,
        temper: |_| {},
    },
];

pub fn write(workshop: &mut Workshop) -> Outcome {
    for breed in BREEDS {
        let file = breed.name.to_lowercase();
        let (mut motor, mut enemy) = (Motor::default(), Enemy::default());
        (*motor.run_speed, *motor.acceleration, *motor.turn_rate) = (breed.pursuit_speed, 8.0, 540.0);
        (breed.temper)(&mut enemy);
        let (mut scene, body) = character(workshop, breed.name, motor)?;
        scene.graph[body].add_script(enemy);
        let [skin, head] = ["body", "head"].map(|name| scene.graph.find_handle_by_name_from_root(name));
        let mut surfaces = scene.graph[skin].as_mesh().surfaces().to_vec();
        for (index, finish, color) in [(0, "shell", breed.shell), (2, "accent", breed.accent)] {
            surfaces[index].set_material(materials::plain(workshop, &format!("{file}_{finish}"), color)?);
        }
        scene.graph[skin].as_mesh_mut().set_surfaces(surfaces);
        let path = format!("data/models/{file}_headpiece.glb");
        workshop.add(&path, model((breed.headpiece)(), breed.accent))?;
        let headpiece = workshop.load::<Model>(path)?.instantiate(&mut scene);
        scene.graph.link_nodes(headpiece, head);
        workshop.add_scene(prefab_path(&file), scene)?;
    }
    Ok(())
}

fn model(shape: Shape, color: [u8; 3]) -> Vec<u8> {
    let mut glb = Glb::new();
    let material = glb.material("accent", color, 0.6);
    let primitive = glb.primitive(&shape, material, false);
    let mesh = glb.push("meshes", json!({"primitives": [primitive]}));
    let node = glb.push("nodes", json!({"name": "headpiece", "mesh": mesh}));
    glb.finish(&[node])
}

fn hat() -> Shape {
    Shape::loft(
        &[[0.15, 0.29, 0.29, 0.0], [0.175, 0.27, 0.27, 0.0], [0.23, 0.13, 0.13, 0.0], [0.3, 0.02, 0.02, 0.0]],
        2.0,
    )
}

fn ears() -> Shape {
    pair(&[[0.15, 0.016, 0.02, 0.0], [0.3, 0.034, 0.018, -0.03], [0.44, 0.014, 0.01, -0.11]], |rise| 0.045 + 0.2 * rise)
}

fn horns() -> Shape {
    pair(
        &[[0.11, 0.04, 0.04, 0.02], [0.2, 0.036, 0.034, 0.02], [0.28, 0.02, 0.02, 0.05], [0.37, 0.004, 0.004, 0.11]],
        |rise| 0.09 + 1.1 * rise - 3.4 * rise * rise,
    )
}

/// A loft on each side of the head, set out by a function of its rise above the brow.
fn pair(sections: &[[f32; 4]], outward: fn(f32) -> f32) -> Shape {
    let mut pair = Shape::default();
    for side in [-1.0, 1.0] {
        pair.append(Shape::loft(sections, 2.0).moved(|point| point + Vec3::x() * side * outward(point.y - 0.15)));
    }
    pair
}
