//! The remedies that the Problems tab offers. Each is one step on the editor's undo stack.

use crate::{
    commands::add_static_colliders,
    open_scene::OpenScene,
    placing::place_in_view,
    swap::{addition, edit, swap, swap_body_type, swap_fit, swap_scripts, swap_shape, swap_transform},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{ColliderShape, GeometrySource},
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use fyroxed_base::command::CommandGroup;
use traceur::{
    Animator, Character, ColliderFit, Enemy, Motor, OrbitCamera, Pickup, SignalKind, WeaponSway,
    internal::{CharacterConfig, as_piece, pieces_of},
};
use traceur_authoring::{problems::Fix, stage, wiring};

/// The words on its button.
pub fn label(fix: Fix) -> &'static str {
    match fix {
        Fix::AddPlayer => "Add player",
        Fix::AddCapsule => "Add capsule",
        Fix::MakeKinematic => "Make kinematic",
        Fix::AddScript(_) => "Add script",
        Fix::CorrectSettings => "Reset value",
        Fix::AddStaticCollider => "Add collider",
        Fix::FitTo(_) => "Fit collider",
        Fix::TakeShapeOf(_) => "Use the mesh",
        Fix::RemoveWires => "Remove wire",
        Fix::RemovePatrolPoints => "Remove point",
        Fix::MoveTo(_) => "Move to ground",
        Fix::AlignWithTerrain(_) => "Move collider",
        Fix::WireOn => "Set to On",
    }
}

pub fn apply_fix(open: &mut OpenScene, node: Handle<Node>, fix: Fix) -> Result<(), String> {
    if fix != Fix::AddPlayer && !open.graph().is_valid_handle(node) {
        return Err("That node is gone".to_owned());
    }
    match fix {
        Fix::AddPlayer => return place_in_view(open, "player"),
        Fix::AddStaticCollider => return add_static_colliders(open, &[node]),
        Fix::AddCapsule => {
            let graph = &mut open.scene.graph;
            let motor = graph[node].try_get_script::<Motor>().cloned().unwrap_or_default();
            let capsule = stage::capsule(graph, &motor);
            graph.link_nodes(capsule, node);
            let add = addition(open, capsule);
            open.sender.send_command(add);
        }
        Fix::RemoveWires => edit(open, node, swap_scripts, |copy| {
            for output in wiring::outputs(copy) {
                wiring::rewire(copy, output.socket, |wires| wires.retain(|wire| wiring::is_sound(open.graph(), wire)));
            }
        }),
        Fix::RemovePatrolPoints => edit(open, node, swap_scripts, |copy| {
            let enemies = copy.try_get_scripts_mut::<Enemy>();
            enemies.for_each(|enemy| enemy.patrol_points.retain(|&point| open.graph().is_valid_handle(point)));
        }),
        Fix::WireOn => {
            let switch_on = |copy: &mut Node| {
                let wires = copy.try_get_scripts_mut::<Pickup>().flat_map(|pickup| pickup.on_take.iter_mut());
                let switches = wires.filter(|wire| *wire.target == node && *wire.signal == SignalKind::Switch);
                switches.for_each(|wire| *wire.signal = SignalKind::On);
            };
            let is_key = |key: &Node| key.has_script::<Pickup>() && wiring::targets(key).any(|target| target == node);
            let keys = open.graph().traverse_iter(open.root()).filter(|(_, key)| is_key(key));
            let swaps = Vec::from_iter(keys.map(|(key, _)| swap(open, key, swap_scripts, switch_on)));
            open.sender.do_command(CommandGroup::from(swaps).with_custom_name("Set Wires to On"));
        }
        Fix::MoveTo(place) | Fix::AlignWithTerrain(place) => {
            edit(open, node, swap_transform, |copy| copy.set_position(open.local_position(node, place)))
        }
        Fix::MakeKinematic => edit(open, node, swap_body_type, |copy| {
            copy.as_rigid_body_mut().set_body_type(RigidBodyType::KinematicPositionBased);
        }),
        Fix::TakeShapeOf(mesh) => edit(open, node, swap_shape, |copy| {
            copy.as_collider_mut().set_shape(ColliderShape::trimesh(vec![GeometrySource(mesh)]));
        }),
        Fix::CorrectSettings => {
            let has_settings = |(_, part): &(Handle<Node>, &Node)| {
                CharacterConfig::describes(part)
                    || part.has_script::<OrbitCamera>()
                    || part.has_script::<WeaponSway>()
                    || pieces_of(part).next().is_some()
            };
            let parts = open.graph().traverse_iter(node).filter(has_settings);
            let swaps = parts.map(|(part, _)| swap(open, part, swap_scripts, correct_scripts));
            open.sender.do_command(CommandGroup::from(swaps.collect::<Vec<_>>()).with_custom_name("Reset Values"));
        }
        Fix::AddScript("Character") => edit(open, node, swap_scripts, |copy| copy.add_script(Character::default())),
        Fix::AddScript("Motor") => edit(open, node, swap_scripts, |copy| copy.add_script(Motor::default())),
        Fix::AddScript("Animator") => edit(open, node, swap_scripts, |copy| copy.add_script(Animator::default())),
        Fix::AddScript(other) => return Err(format!("Add the {other} script in the Inspector")),
        Fix::FitTo(mesh) => edit(open, node, swap_fit, |copy| {
            if !copy.has_script::<ColliderFit>() {
                copy.add_script(ColliderFit::default());
            }
            copy.try_get_scripts_mut::<ColliderFit>().for_each(|fit| *fit.mesh = mesh);
        }),
    }
    Ok(())
}

fn correct_scripts(node: &mut Node) {
    CharacterConfig::correct_scripts(node);
    for script in node.scripts_mut() {
        if let Some(corrected) = as_piece(script).map(|piece| piece.corrected().0) {
            *script = corrected;
        }
    }
}
