//! The weapon prefabs, which an Arsenal script names.

use super::pieces::save;
use crate::{Outcome, materials, props, workshop::Workshop};
use fyrox::{
    core::color::Color,
    graph::SceneGraph,
    scene::{Scene, pivot::PivotBuilder},
};
use traceur::{
    Attack, Blade, Held, Weapon,
    math::{Quat, Vec3},
    moves::HitBoxes,
};
use traceur_authoring::{project::prefab_path, stage};

/// A name, a clip, damages, its range, its cooldown and its rest, its force, and the speed of its wind-up.
type Row = (&'static str, &'static str, &'static [u32], [f32; 2], [f32; 2], f32, f32);

const SABRE: &[Row] = &[
    ("Cut", "slash", &[12], [0.0, 2.0], [1.5, 0.7], 20.0, 1.0),
    ("Lunge", "thrust", &[15], [2.0, 4.5], [4.0, 0.9], 25.0, 1.0),
];
const MAUL: &[Row] = &[
    ("Sweep", "slash", &[18], [0.0, 2.8], [2.5, 0.8], 38.0, 0.8),
    ("Crush", "cleave", &[28], [0.0, 2.8], [5.0, 1.2], 60.0, 0.85),
    ("Charge", "thrust", &[16], [2.8, 6.0], [5.0, 1.0], 36.0, 0.8),
    ("Slam", "leap", &[25], [3.0, 8.0], [7.0, 1.5], 70.0, 0.8),
];
/// The last of those, which belongs to a second phase, strikes all within this many metres.
const SLAM_RADIUS: f32 = 2.8;

pub fn write(workshop: &mut Workshop) -> Outcome {
    let mut rifle = Weapon::default();
    (*rifle.damage, *rifle.range, *rifle.interval, *rifle.spread) = (8, 60.0, 0.16, 1.2);
    (*rifle.magazine, *rifle.reload_time, *rifle.muzzle) = (9, 1.8, Vec3::new(0.0, 0.07, 0.6));
    *rifle.impact_mark = Some(workshop.project.prefab("impact_mark")?);
    let scene = model(workshop, "Rifle", props::rifle())?;
    save(workshop, with_second_grip(scene), rifle)?;

    let scene = model(workshop, "Bolt", props::bolt())?;
    workshop.add_scene(prefab_path("bolt"), scene)?;
    let mut crossbow = Weapon::default();
    (*crossbow.damage, *crossbow.force, *crossbow.range, *crossbow.noise) = (25, 25.0, 80.0, 3.0);
    (*crossbow.magazine, *crossbow.reload_time, *crossbow.muzzle) = (1, 1.5, Vec3::new(0.0, 0.08, 0.46));
    (*crossbow.projectile_speed, *crossbow.tracer) = (28.0, Color::from_rgba(255, 255, 255, 170));
    *crossbow.projectile_model = Some(workshop.project.prefab("bolt")?);
    let scene = model(workshop, "Crossbow", props::crossbow())?;
    save(workshop, with_second_grip(scene), crossbow)?;

    let mut sabre = Blade::default();
    (*sabre.length, *sabre.attacks) = (0.9, attacks(SABRE));
    let scene = model(workshop, "Sabre", props::sabre())?;
    save(workshop, scene, sabre)?;

    let mut maul = Blade::default();
    (*maul.length, *maul.radius, *maul.attacks) = (1.0, 0.12, attacks(MAUL));
    if let Some(slam) = maul.attacks.last_mut() {
        (*slam.strikes_with, *slam.radius, *slam.first_phase) = (HitBoxes::Area, SLAM_RADIUS, 2);
    }
    let mut scene = model(workshop, "Maul", props::maul())?;
    let (root, embers) = (scene.graph.root(), materials::glowing(workshop, "embers", [255, 140, 30])?);
    props::repaint(&mut scene, root, embers);
    save(workshop, scene, maul)
}

fn attacks(rows: &[Row]) -> Vec<Attack> {
    let attack = |&(name, clip, damages, [least, most], [cooldown, rest], force, rate): &Row| {
        let mut attack = Attack::default();
        (*attack.name, *attack.clip, *attack.damages) = (name.to_owned(), clip.to_owned(), damages.to_vec());
        (*attack.min_range, *attack.max_range, *attack.cooldown, *attack.rest) = (least, most, cooldown, rest);
        (*attack.force, *attack.wind_up_rate) = (force, rate);
        attack
    };
    rows.iter().map(attack).collect()
}

fn model(workshop: &mut Workshop, name: &str, prop: props::Prop) -> Outcome<Scene> {
    let mut scene = Scene::new();
    let root = scene.graph.root();
    scene.graph[root].set_name(name);
    props::add(workshop, &mut scene, root, name, prop)?;
    Ok(scene)
}

fn with_second_grip(mut scene: Scene) -> Scene {
    let (mut held, root) = (Held::default(), scene.graph.root());
    let grip = stage::base("Second grip", props::FORE_GRIP, Quat::new(Vec3::new(0.0, -0.5, -0.7)));
    *held.second_grip = PivotBuilder::new(grip).build(&mut scene.graph).to_base();
    scene.graph[root].add_script(held);
    scene
}
