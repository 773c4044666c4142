//! Moves nodes without the engine's being told.
//!
//! When it is told, it goes twice over all that is below the node in its next update, by which time a crowd's nodes have
//! left the cache. That is a third of such a tick. Bringing them up to date at once costs much less.

use fyrox::{
    core::pool::Handle,
    scene::{base::Base, graph::Graph, node::Node, transform::Transform},
};
use std::ptr;

/// Who brings the global transforms up to date with a change.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Updater {
    Engine,
    /// With [`Updater::finish`]. No collider may be moved so, as the physics would not hear of that.
    Caller,
}

impl Updater {
    pub fn transform(self, node: &mut Base) -> &mut Transform {
        if self == Self::Engine {
            return node.local_transform_mut();
        }
        let address = ptr::from_ref(node.local_transform()).addr();
        assert!(address.wrapping_sub(ptr::from_ref(node).addr()) < size_of::<Base>());
        // SAFETY: the transform is a field of the node, as was just checked, and the pointer comes from the one borrow of that.
        unsafe { &mut *ptr::from_mut(node).with_addr(address).cast() }
    }

    /// Call it for a node that has all the changed ones below it.
    pub fn finish(self, graph: &mut Graph, node: Handle<Node>) {
        if self == Self::Caller {
            graph.update_hierarchical_data_for_descendants(node);
        }
    }
}
