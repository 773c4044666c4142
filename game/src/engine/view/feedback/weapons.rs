//! Shows the kit's weapons: a sword in its socket, and a gun's model, flash and marks.

use crate::{
    engine::nodes::{set_world_frame, show},
    math::{Isometry, Quat, Vec3},
    sim::{
        actor::Actor,
        clips::{Prop, Rig},
        collision::shapes::Hit,
        moves::{framework::MoveRef, gun::Weapon, melee::Melee},
    },
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// How long a shot's flash shows, and its mark, in seconds.
const FLASH_SECONDS: f32 = 0.05;
const MARK_SECONDS: f32 = 12.0;

/// How much of a summoned sword shows, `dt` seconds after `shown` did. It goes for a climb, and one who holds a prop in that
/// hand fights with the prop.
pub(crate) fn sword_size(Actor { moves, pawn, config, .. }: &Actor, shown: Option<f32>, dt: f32) -> Option<f32> {
    const STOWING: f32 = 0.15;
    let (melee, rig) = (moves.slot::<Melee>()?, config.rig.as_ref()?);
    let socket = melee.assets.as_ref()?.socket;
    let is_in_hand = |prop: &Prop| socket.is_some_and(|socket| rig.skeleton.is_below(socket, rig.arms[prop.side].end));
    let wanted =
        if pawn.body.mode.is_on_a_path() || rig.props.iter().any(is_in_hand) { 0.0 } else { melee.state.sword_size };
    Some(shown.map_or(wanted, |shown| shown + (wanted - shown).clamp(-dt / STOWING, dt / STOWING)))
}

/// `full_size` is the sword's node with the scale that it had before it was first shrunk.
pub(crate) fn show_sword(
    melee: MoveRef<Melee>,
    size: f32,
    rig: &Rig,
    full_size: &mut Option<(Handle<Node>, Vec3)>,
    graph: &mut Graph,
) {
    let sword = *melee.script.sword;
    let (Some(assets), Ok(node)) = (melee.assets, graph.try_get_node(sword)) else { return };
    let (parent, shown) = (node.parent(), **node.local_transform().scale());
    let full = full_size.filter(|(own, _)| *own == sword).map_or(shown, |(_, scale)| scale);
    *full_size = Some((sword, full));
    show(graph, sword, size > 0.0);
    let Some(socket) = assets.socket.filter(|_| size > 0.0).map(|bone| rig.skeleton.node(bone)) else { return };
    if parent != socket
        && graph.is_valid_handle(socket)
        && graph.find_up(socket, &mut |above| above.handle() == sword).is_none()
    {
        graph.link_nodes(sword, socket);
        graph[sword].local_transform_mut().set_position(Vec3::zeros()).set_rotation(Default::default());
    }
    let scale = Vec3::new(size.sqrt(), size.sqrt(), size).component_mul(&full);
    if shown != scale {
        graph[sword].set_scale(scale);
    }
}

/// `hand` is the frame of the right fist.
pub(crate) fn show_gun(
    MoveRef { script, state, pawn, .. }: MoveRef<Weapon>,
    hand: Option<Isometry>,
    graph: &mut Graph,
) {
    script.flashes.iter().for_each(|&flash| show(graph, flash, state.since_shot() < FLASH_SECONDS));
    let is_first_person = pawn.viewpoint.is_some_and(|viewpoint| viewpoint.is_first_person);
    let hand = hand.filter(|_| !is_first_person && state.raised() > 0.4);
    show(graph, *script.held_model, hand.is_some());
    if let Some(hand) = hand {
        set_world_frame(graph, *script.held_model, &hand);
    }
}

pub(crate) fn leave_mark(scene: &mut Scene, prefab: &ModelResource, hit: Hit) {
    if !prefab.is_ok() {
        return;
    }
    let mark = prefab.instantiate(scene);
    let graph = &mut scene.graph;
    let side = if hit.normal.y.abs() < 0.9 { Vec3::y() } else { Vec3::x() };
    graph[mark].local_transform_mut().set_position(hit.point).set_rotation(Quat::face_towards(&hit.normal, &side));
    graph[mark].set_lifetime(Some(MARK_SECONDS));
    graph.update_hierarchical_data_for_descendants(mark);
    let body = graph.try_get_node(hit.collider).map(|collider| collider.parent()).unwrap_or_default();
    if graph.try_get_of_type::<RigidBody>(body).is_ok_and(|body| body.body_type() != RigidBodyType::Static) {
        graph.link_nodes_keep_global_transform(mark, body);
    }
}
