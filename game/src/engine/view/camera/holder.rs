//! A holder's nodes, and the rest positions that they had before the game moved them.

use super::sway::Sway;
use crate::{
    engine::scripts::WeaponSway,
    math::{Isometry, Vec3},
    settings::correct,
    sim::moves::gun::Weapon,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Holder {
    pub node: Handle<Node>,
    pub rest: Vec3,
    child: Option<(Handle<Node>, Isometry)>,
    /// The node between it and the camera, if there is one, and that node's scale.
    mount: Option<(Handle<Node>, Vec3)>,
}

/// The scale of the node between a holder and the camera. Scaling that about the eye looks no different.
#[derive(Clone, Copy)]
pub(super) enum MountSize {
    /// Of its own scale. A small one keeps the weapon out of a wall.
    Share(f32),
    /// Of the weapon's full size, to fit the character's own hands.
    InHand(f32),
}

impl Holder {
    pub fn all_below(graph: &Graph, camera: Handle<Node>) -> Vec<Self> {
        let holders = graph.traverse_iter(camera).filter(|(_, node)| node.has_script::<WeaponSway>());
        let mut holders: Vec<_> = holders
            .map(|(handle, node)| Self {
                node: handle,
                rest: **node.local_transform().position(),
                child: node.children().first().map(|&child| {
                    let local = graph[child].local_transform();
                    (child, Isometry::from_parts((**local.position()).into(), **local.rotation()))
                }),
                mount: (handle != camera && node.parent() != camera)
                    .then(|| (node.parent(), **graph[node.parent()].local_transform().scale())),
            })
            .collect();
        holders.sort_by_key(|holder| {
            graph[graph[holder.node].parent()].children().iter().position(|&child| child == holder.node)
        });
        holders
    }

    /// Its scripts as they are now, in range.
    pub fn settings(&self, graph: &Graph) -> Option<(WeaponSway, Weapon)> {
        let node = graph.try_get_node(self.node).ok()?;
        let (mut sway, mut weapon) =
            (node.try_get_script::<WeaponSway>()?.clone(), node.try_get_script::<Weapon>().cloned());
        correct(&mut sway);
        weapon.as_mut().map(correct);
        Some((sway, weapon.unwrap_or_else(Weapon::none)))
    }

    pub(super) fn write(&self, graph: &mut Graph, sway: Sway, carry: &Isometry, size: MountSize) {
        if let Ok(node) = graph.try_get_node_mut(self.node) {
            node.set_position(self.rest + sway.offset());
        }
        if let Some((child, rest)) = self.child
            && let Ok(child) = graph.try_get_node_mut(child)
        {
            let position = rest.translation.vector + carry.translation.vector;
            child.local_transform_mut().set_position(position).set_rotation(carry.rotation * rest.rotation);
        }
        if let Some((mount, rest)) = self.mount
            && let Ok(mount) = graph.try_get_node_mut(mount)
        {
            mount.set_scale(match size {
                MountSize::Share(share) => rest * share,
                MountSize::InHand(size) => Vec3::repeat(size),
            });
        }
    }
}
