//! The player's two holders: a gun, and bare hands.

use crate::{Outcome, materials, props, workshop::Workshop};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{Scene, node::Node, pivot::PivotBuilder},
};
use traceur::{
    Held, Look, Weapon, WeaponSway,
    math::{Quat, Vec3},
};
use traceur_authoring::{project::prefab_path, stage};

/// Shrunk about the eye, a holder that brings its own arms looks the same, but stays inside the body's capsule.
const MOUNT_SCALE: f32 = 0.35;
const GUN_REST: Vec3 = Vec3::new(-0.13, -0.18, 0.42);
const HANDS_REST: Vec3 = Vec3::new(0.0, -0.18, 0.38);
/// A fist's place, and its yaw and pitch.
type Fist = ([f32; 3], [f32; 2]);
/// For each holder: the model of hands that it is built with, and each fist, the right first.
const GRIPS: [(&str, [Fist; 2]); 2] = [
    ("gun_hands.glb", [([0.0, 0.0, -0.008], [0.0, 0.0]), ([0.012, -0.03, 0.0], [-0.25, 0.0])]),
    ("bare_hands.glb", [([-0.15, 0.0, 0.0], [0.3, 0.55]), ([0.16, 0.0, 0.04], [-0.3, 0.55])]),
];

pub fn add(workshop: &mut Workshop, scene: &mut Scene, body: Handle<Node>, camera: Handle<Node>) -> Outcome {
    let mut mark = Scene::new();
    let root = mark.graph.root();
    props::add(workshop, &mut mark, root, "Impact mark", props::impact_mark())?;
    cast_no_shadows(&mut mark, root);
    workshop.add_scene(prefab_path("impact_mark"), mark)?;

    let mount = pivot(scene, camera, "Weapons", Vec3::zeros());
    scene.graph[mount].set_uniform_scale(MOUNT_SCALE);
    let (mut gun, mut sway) = (Weapon::default(), WeaponSway::default());
    *sway.aim_offset = Vec3::new(-GUN_REST.x, -GUN_REST.y - props::SIGHT_HEIGHT, -0.04);
    let (holder, carried) = add_holder(scene, mount, "Gun holder", GUN_REST, sway);
    props::add(workshop, scene, carried, "Gun hands", props::gun_hands())?;
    *gun.held_model = pivot(scene, body, "Held gun", Vec3::y());
    scene.graph[*gun.held_model].set_visibility(false);
    for parent in [carried, *gun.held_model] {
        gun.flashes.push(add_gun(workshop, scene, parent)?);
    }
    *gun.magazine = 18;
    *gun.impact_mark = Some(workshop.project.prefab("impact_mark")?);
    scene.graph[holder].add_script(gun);

    let (mut punch, mut sway) = (Weapon::default(), WeaponSway::default());
    (*punch.damage, *punch.range, *punch.interval) = (20, 1.6, 0.45);
    (*punch.force, *punch.noise, *punch.hits_zones) = (20.0, 0.0, false);
    (*punch.recoil, *punch.kick, *punch.aim_zoom) = (0.0, -0.22, 1.0);
    (*sway.bob, *sway.lowering, *sway.aim_offset) = (0.022, 0.08, Vec3::new(0.0, 0.08, -0.04));
    let (holder, carried) = add_holder(scene, mount, "Hands holder", HANDS_REST, sway);
    props::add(workshop, scene, carried, "Bare hands", props::bare_hands())?;
    scene.graph[holder].add_script(punch);
    cast_no_shadows(scene, mount);
    Ok(())
}

/// Puts grips for the character's own hands in place of the models of hands. Call it when the nodes have their handles, since no
/// other node may get one of theirs.
pub fn use_own_hands(scene: &mut Scene) {
    let models = GRIPS.map(|(model, fists)| {
        let model = scene.graph.find_handle(scene.graph.root(), &mut |node| node.name().ends_with(model));
        let (carried, mut held) = (scene.graph[model].parent(), Held::default());
        for ((name, grip), (place, [yaw, pitch])) in
            [("Grip", &mut *held.grip), ("Second grip", &mut *held.second_grip)].into_iter().zip(fists)
        {
            *grip = pivot(scene, carried, name, place.into());
            scene.graph[*grip].set_rotation(Look { yaw, pitch }.rotation());
        }
        scene.graph[carried].add_script(held);
        model
    });
    models.into_iter().for_each(|model| scene.graph.remove_node(model));
}

fn pivot(scene: &mut Scene, parent: Handle<Node>, name: &str, position: Vec3) -> Handle<Node> {
    let node = PivotBuilder::new(stage::base(name, position, Quat::identity())).build(&mut scene.graph).to_base();
    scene.graph.link_nodes(node, parent);
    node
}

/// Returns the holder and its child.
fn add_holder(
    scene: &mut Scene,
    mount: Handle<Node>,
    name: &str,
    rest: Vec3,
    sway: WeaponSway,
) -> (Handle<Node>, Handle<Node>) {
    let holder = pivot(scene, mount, name, rest);
    scene.graph[holder].add_script(sway);
    scene.graph[holder].set_visibility(false);
    (holder, pivot(scene, holder, "Carried", Vec3::zeros()))
}

/// Returns its flash. That has no light, since the editor would draw a bulb over every player.
fn add_gun(workshop: &mut Workshop, scene: &mut Scene, parent: Handle<Node>) -> Outcome<Handle<Node>> {
    props::add(workshop, scene, parent, "Gun", props::gun())?;
    let flash = props::add(workshop, scene, parent, "Flash", props::flash())?;
    props::repaint(scene, flash, materials::glowing(workshop, "flash", [255, 200, 90])?);

    scene.graph[flash].set_position(props::MUZZLE);
    scene.graph[flash].set_visibility(false);
    cast_no_shadows(scene, flash);
    Ok(flash)
}

pub fn cast_no_shadows(scene: &mut Scene, root: Handle<Node>) {
    for node in scene.graph.traverse_handle_iter(root).collect::<Vec<_>>() {
        scene.graph[node].set_cast_shadows(false);
    }
}
