//! What the scripts on and above a collider make of it.

use crate::{
    engine::nodes::ancestors,
    sim::{
        character::Character,
        collision::{
            Blocks, ColliderTraits, Dynamics, KEEPS_OUT, KeepOut, LADDER, LOOSE, Ladder, NavArea, NoVault, NodeName,
            SENSES, SurfaceKind,
        },
        level::Crusher,
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{BitMask, Collider, InteractionGroups},
        graph::Graph,
        node::Node,
        ragdoll::Ragdoll,
        rigidbody::{RigidBody, RigidBodyType},
    },
    script::ScriptTrait,
};

pub(crate) const CHARACTER_BIT: u32 = 1 << 31;
/// The groups of a character's collider.
pub const CHARACTER_GROUPS: InteractionGroups =
    InteractionGroups { memberships: BitMask(CHARACTER_BIT), filter: BitMask(u32::MAX) };
/// The groups of a collider that is switched off. Disabling its node would destroy it.
pub const NO_GROUPS: InteractionGroups = InteractionGroups { memberships: BitMask(0), filter: BitMask(0) };

/// None if it is nothing to characters. `platforms` are the bodies that pieces move.
pub(super) fn traits_of(graph: &Graph, collider: &Collider, platforms: &[Handle<Node>]) -> Option<ColliderTraits> {
    let node = graph.try_get_node(collider.parent()).ok()?;
    let body = node.cast::<RigidBody>()?;
    // Groups are the game's own, and say nothing of characters. Only an empty filter plainly means nobody.
    if collider.collision_groups().filter.0 == 0 || !collider.is_globally_enabled() {
        return None;
    }
    if !collider.is_sensor() && node.has_script::<Character>() {
        return None;
    }
    let mut traits = ColliderTraits { is_static: body.body_type() == RigidBodyType::Static, ..Default::default() };
    for above in ancestors(graph, &graph[collider.handle()]).filter(|above| above.script_count() > 0) {
        if traits.no_vault.is_none() && above.try_get_script::<NoVault>().is_some_and(|own| *own.active) {
            traits.no_vault = Some(NodeName::of(above));
        }
        if traits.platform.is_none() && platforms.contains(&above.handle()) {
            traits.platform = above.handle();
        }
        if traits.surface.is_none() {
            traits.surface = above.try_get_script::<SurfaceKind>().map(|own| own.name.trim().into());
        }
        traits.crushes |= above.try_get_script::<Crusher>().is_some_and(|own| *own.enabled);
    }
    traits.owner = owner_of(graph, node).unwrap_or_default();
    if collider.is_sensor() {
        let keep_out = script_of::<KeepOut>(collider, node);
        traits.has_keep_out = keep_out.is_some();
        traits.area = script_of(collider, node).map(NavArea::terms);
        traits.bits = SENSES | if keep_out.is_some_and(|own| *own.enabled) { KEEPS_OUT } else { 0 };
    } else if traits.owner.is_none() {
        traits.rung_spacing = script_of::<Ladder>(collider, node).map(|own| *own.rung_spacing);
        traits.bits = Blocks::bits(script_of(collider, node)) | traits.rung_spacing.map_or(0, |_| LADDER);
    }
    if body.body_type() == RigidBodyType::Dynamic {
        traits.platform = Handle::NONE;
        if traits.bits & !SENSES & !KEEPS_OUT != 0 {
            let (density, velocity, spin) = (collider.density().unwrap_or(1.0), body.lin_vel(), body.ang_vel());
            traits.dynamics = Some(Dynamics { density, body_mass: body.mass(), velocity, spin });
            traits.bits |= LOOSE;
        }
    }
    (traits.bits != 0).then_some(traits)
}

/// The character that a node hangs from, or whose ragdoll it is a limb of. It follows a pose, which no outcome may depend on.
pub(crate) fn owner_of(graph: &Graph, node: &Node) -> Option<Handle<Node>> {
    let character_at = |node: Handle<Node>| {
        ancestors(graph, graph.try_get_node(node).ok()?)
            .find(|own| own.has_script::<Character>())
            .map(|own| own.handle())
    };
    ancestors(graph, node).find_map(|above| match above.cast::<Ragdoll>() {
        _ if above.has_script::<Character>() => Some(above.handle()),
        Some(ragdoll) => {
            character_at(ragdoll.character_rigid_body.to_base()).or_else(|| character_at(ragdoll.root_limb.bone))
        }
        None => None,
    })
}

fn script_of<'a, T: ScriptTrait>(collider: &'a Collider, body: &'a Node) -> Option<&'a T> {
    collider.try_get_script().or(body.try_get_script())
}
