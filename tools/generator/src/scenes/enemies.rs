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

use traceur::{
    Animator, Arsenal, AtRest, Attack, Block, Character, Effects, Enemy, Melee, Motor, Phase, Stagger, WeaponMode,
    math::{Vec3, forward},
    moves::HitBoxes,
};
use traceur_authoring::{project::prefab_path, stage};

struct Breed {
    name: &'static str,
    shell: [u8; 3],
    accent: [u8; 3],
    /// In the frame of the head bone.
    headpiece: fn() -> Shape,
    pursuit_speed: f32,
    /// It has the Wrath's sword.
    fights: bool,
    /// The prefab in its Arsenal, if any.
    weapon: &'static str,
    poise: f32,
    temper: fn(&mut Enemy),
    /// Changes its other scripts, and adds any more.
    train: fn(&mut Node),
    scale: f32,
}

const PLAIN: Breed = Breed {
    name: "",
    shell: [0; 3],
    accent: [0; 3],
    headpiece: hat,
    pursuit_speed: 3.5,
    fights: false,
    weapon: "",
    poise: 18.0,
    temper: |_| {},
    train: |_| {},
    scale: 1.0,
};

const BREEDS: [Breed; 6] = [
    Breed {
        name: "Wanderer",
        shell: [132, 190, 96],
        accent: [240, 214, 130],
        headpiece: hat,
        pursuit_speed: 1.4,
        temper: |enemy| {
            (*enemy.at_rest, *enemy.sight_radius) = (AtRest::Wander, 6.0);
            (*enemy.links.vault, *enemy.links.jump, *enemy.links.drop, *enemy.links.mantle) = Default::default();
            (*enemy.links.duck, *enemy.links.ladder, *enemy.links.ride) = Default::default();
        },
        ..PLAIN
    },
    Breed {
        name: "Jumper",
        shell: [60, 128, 240],
        accent: [255, 222, 60],
        headpiece: ears,
        temper: |enemy| {
            (*enemy.at_rest, *enemy.sight_radius) = (AtRest::Patrol, 6.0);
            (*enemy.rest_speed, *enemy.jump_interval) = (3.5, 1.5);
            (*enemy.links.vault, *enemy.links.mantle) = (false, false);
        },
        ..PLAIN
    },
    Breed {
        name: "Wrath",
        shell: [78, 62, 72],
        accent: [240, 36, 40],
        headpiece: horns,
        fights: true,
        poise: 30.0,
        ..PLAIN
    },
    Breed {
        name: "Gunner",
        shell: [214, 160, 44],
        accent: [44, 48, 58],
        headpiece: visor,
        weapon: "rifle",
        temper: |enemy| (*enemy.sight_radius, *enemy.keep_distance, *enemy.tactics.keep_off) = (20.0, 12.0, 6.0),
        train: |node| node.try_get_scripts_mut::<Character>().for_each(|own| *own.health = 60),
        ..PLAIN
    },
    Breed {
        name: "Guard",
        shell: [58, 74, 122],
        accent: [226, 230, 238],
        headpiece: helmet,
        weapon: "sabre",
        poise: 30.0,
        temper: |enemy| {
            (*enemy.at_rest, *enemy.rest_speed) = (AtRest::KeepPost, 1.2);
            (*enemy.sight_radius, *enemy.view_angle, *enemy.tactics.block_chance) = (15.0, 110.0, 0.35);
            let senses = &mut *enemy.vigilance;
            (*senses.notice_time, *senses.hears_running, *senses.search_time) = (2.0, 6.0, 10.0);
            (*senses.notices_the_dead, *senses.can_be_taken_down) = (true, true);
        },
        train: |node| {
            let mut block = Block::default();
            *block.parry_time = 0.0;
            node.add_script(unarmed());
            node.add_script(block);
            // Its body must lie there to be found.
            node.try_get_scripts_mut::<Character>().for_each(|own| *own.remove_after = 120.0);
        },
        ..PLAIN
    },
    Breed {
        name: "Warlord",
        shell: [104, 34, 40],
        accent: [255, 190, 60],
        headpiece: crown,
        pursuit_speed: 3.0,
        weapon: "maul",
        poise: 80.0,
        scale: 1.35,
        temper: |enemy| {
            let mut phase = Phase::default();
            (*phase.speed, *phase.clip) = (1.35, "summon".to_owned());
            (*enemy.boss_name, *enemy.phases) = ("The Warlord".to_owned(), vec![phase]);
            (*enemy.sight_radius, *enemy.has_hearing, *enemy.call_radius) = (13.0, false, 0.0);
        },
        train: |node| {
            let (mut melee, mut fireball) = (unarmed(), Attack::default());
            (*fireball.name, *fireball.clip, *fireball.strikes_with) =
                ("Fireball".into(), "hook".into(), HitBoxes::Projectile);
            (*fireball.damages, *fireball.force, *fireball.radius, *fireball.wind_up_rate) =
                (vec![16], 30.0, 1.0, 0.75);
            (*fireball.min_range, *fireball.max_range, *fireball.cooldown, *fireball.first_phase) = (2.8, 18.0, 3.5, 2);
            melee.other_attacks.push(fireball);
            node.add_script(melee);
            node.try_get_scripts_mut::<Character>().for_each(|own| *own.health = 400);
        },
        ..PLAIN
    },
];

/// Melee for one whose attacks come with its blade.
fn unarmed() -> Melee {
    let mut melee = Melee::default();
    (*melee.weapon, *melee.hit_stop) = (WeaponMode::Fist, 0.06);
    [&mut melee.sword_close, &mut melee.sword_far, &mut melee.fist].into_iter().for_each(|list| list.clear());
    melee
}

pub fn write(workshop: &mut Workshop) -> Outcome {
    for breed in BREEDS {
        let file = breed.name.to_lowercase();
        let (mut motor, mut enemy) = (Motor::default(), Enemy::default());
        (*motor.run_speed, *motor.acceleration, *motor.turn_rate) = (breed.pursuit_speed, 8.0, 540.0);
        (*enemy.has_hearing, *enemy.call_radius, *enemy.kind) = (true, 8.0, file.clone());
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
        *stagger.poise = breed.poise;
        add_reactions(workshop, &mut scene.graph[body], stagger, Effects::default())?;
        if !breed.weapon.is_empty() {
            let mut arsenal = Arsenal::default();
            arsenal.weapons.push(Some(workshop.project.prefab(breed.weapon)?));
            scene.graph[body].add_script(arsenal);
        }
        (breed.train)(&mut scene.graph[body]);
        if breed.scale != 1.0 {
            stage::resize_character(&mut scene.graph, body, breed.scale);
        }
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

/// A cap with a long peak.
fn visor() -> Shape {
    let mut cap = Shape::loft(&[[0.15, 0.108, 0.125, 0.0], [0.215, 0.1, 0.115, 0.0], [0.25, 0.06, 0.07, 0.0]], 2.2);
    cap.append(Shape::rod([0.0, 0.16, 0.08], [0.0, 0.145, 0.25], [[0.095, 0.01], [0.075, 0.006]], 3.0));
    cap
}

/// A dome with a crest from brow to nape.
fn helmet() -> Shape {
    let mut helmet = Shape::loft(
        &[[0.135, 0.13, 0.15, 0.0], [0.16, 0.112, 0.128, 0.0], [0.23, 0.095, 0.108, 0.0], [0.27, 0.03, 0.035, 0.0]],
        2.0,
    );
    helmet
        .append(Shape::loft(&[[0.24, 0.014, 0.1, -0.01], [0.33, 0.018, 0.14, -0.03], [0.37, 0.006, 0.07, -0.04]], 2.0));
    helmet
}

fn crown() -> Shape {
    let mut crown = Shape::loft(&[[0.16, 0.11, 0.124, 0.0], [0.21, 0.116, 0.13, 0.0]], 2.0);
    for outward in (0..7u8).map(|point| forward(f32::from(point) * std::f32::consts::TAU / 7.0)) {
        let [base, tip] =
            [(0.1, 0.2), (0.15, 0.36)].map(|(radius, height)| (outward * radius + Vec3::y() * height).into());
        crown.append(Shape::rod(base, tip, [[0.028; 2], [0.003; 2]], 2.0));
    }
    crown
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
