//! The enemy prefabs. Each has a colour and a headpiece of its own, so it is known at a glance.

use super::characters::{add_later_moves, add_reactions, character};
use crate::{
    Outcome, mannequin::bones, materials, numbering::number_later_bones_last, props, shape::Shape, workshop::Workshop,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, node::Node, pivot::PivotBuilder},
};

use traceur::{Animator, AtRest, Effects, Enemy, Melee, Motor, Stagger, math::Vec3};
use traceur_authoring::{project::prefab_path, stage};

struct Breed {
    name: &'static str,
    shell: [u8; 3],
    accent: [u8; 3],
    /// In the frame of the head bone.
    headpiece: fn() -> Shape,
    pursuit_speed: f32,
    fights: bool,
    temper: fn(&mut Enemy),
}

const BREEDS: [Breed; 3] = [
    Breed {
        name: "Wanderer",
        shell: [132, 190, 96],
        accent: [240, 214, 130],
        headpiece: hat,
        fights: false,
        pursuit_speed: 1.4,
        temper: |enemy| {
            (*enemy.at_rest, *enemy.sight_radius) = (AtRest::Wander, 6.0);
            (*enemy.links.vault, *enemy.links.jump, *enemy.links.drop, *enemy.links.mantle) = Default::default();
            (*enemy.links.duck, *enemy.links.ladder, *enemy.links.ride) = Default::default();
        },
    },
    Breed {
        name: "Jumper",
        shell: [60, 128, 240],
        accent: [255, 222, 60],
        headpiece: ears,
        fights: false,
        pursuit_speed: 3.5,
        temper: |enemy| {
            (*enemy.at_rest, *enemy.sight_radius) = (AtRest::Patrol, 6.0);
            (*enemy.rest_speed, *enemy.jump_interval) = (3.5, 1.5);
            (*enemy.links.vault, *enemy.links.mantle) = (false, false);
        },
    },
    Breed {
        name: "Wrath",
        shell: [78, 62, 72],
        accent: [240, 36, 40],
        headpiece: horns,
        fights: true,
        pursuit_speed: 3.5,
        temper: |_| {},
    },
];

pub fn write(workshop: &mut Workshop) -> Outcome {
    for breed in BREEDS {
        let file = breed.name.to_lowercase();
        let (mut motor, mut enemy) = (Motor::default(), Enemy::default());
        (*motor.run_speed, *motor.acceleration, *motor.turn_rate) = (breed.pursuit_speed, 8.0, 540.0);
        (*enemy.has_hearing, *enemy.call_radius) = (true, 8.0);
        (breed.temper)(&mut enemy);
        let (mut scene, body) = character(workshop, breed.name, motor)?;
        scene.graph[body].add_script(enemy);
        scene.graph[body].try_get_scripts_mut::<Animator>().for_each(|animator| *animator.keep_bone_nodes = false);
        let [skin, head] = ["body", "head"].map(|name| scene.graph.find_handle_by_name_from_root(name));
        let shell = materials::plain(workshop, &format!("{file}_shell"), breed.shell)?;
        let finishes = [Some(shell), None, Some(materials::plain(workshop, &format!("{file}_accent"), breed.accent)?)];
        stage::repaint(scene.graph[skin].as_mesh_mut(), |index| finishes[index].clone());
        props::add(
            workshop,
            &mut scene,
            head,
            &format!("{} headpiece", breed.name),
            vec![((breed.headpiece)(), breed.accent)],
        )?;
        if breed.fights {
            arm(workshop, &mut scene, body)?;
        }
        // It leaps as far as the player can.
        add_later_moves(&mut scene.graph[body], *Motor::default().run_speed);
        let mut stagger = Stagger::default();
        *stagger.poise = if breed.fights { 30.0 } else { 18.0 };
        add_reactions(workshop, &mut scene.graph[body], stagger, Effects::default())?;
        number_later_bones_last(&mut scene.graph);
        workshop.add_scene(prefab_path(&file), scene)?;
    }
    Ok(())
}

fn arm(workshop: &mut Workshop, scene: &mut Scene, body: Handle<Node>) -> Outcome {
    let (mut melee, grip) = (Melee::default(), bones::grip());
    let socket = stage::base(&melee.socket, grip.translation.vector, grip.rotation);
    let socket = PivotBuilder::new(socket).build(&mut scene.graph).to_base();
    scene.graph.link_nodes(socket, scene.graph.find_handle_by_name_from_root("right_hand"));
    *melee.sword = props::add(workshop, scene, socket, "Sword", props::sword())?;
    props::repaint(scene, *melee.sword, materials::glowing(workshop, "blade", [255, 60, 40])?);
    scene.graph[*melee.sword].set_visibility(false);
    *melee.hit_stop = 0.06;
    scene.graph[body].add_script(melee);
    Ok(())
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
