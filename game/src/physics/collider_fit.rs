//! Keeps a cuboid collider on its mesh, since the engine's primitives ignore scale.

use crate::{
    math::{Frame, Vec3, frame_of, is_finite},
    settings::prelude::*,
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};

settings! {
    /// Put on a collider to make it the box around a mesh, however the mesh or its parents are
    /// moved or scaled. It is fitted while editing and once more when the game starts.
    pub struct ColliderFit("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b701") {
        /// The mesh whose bounds the collider takes.
        mesh: Handle<Node> = Handle::NONE,
    }
}

impl ScriptTrait for ColliderFit {
    fn on_init(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        // An instance that was placed or scaled this tick still has its prefab's transforms.
        graph.update_hierarchical_data_for_descendants(graph[context.handle].parent());
        if fit_collider(graph, context.handle, *self.mesh).is_none() {
            let name = graph[context.handle].name();
            Log::err(format!("{name}: Collider Fit needs to be on a collider, with its Mesh set to a mesh"));
        }
        Ok(())
    }
}

/// The local frame and half size that put a collider on a mesh.
pub fn fitted_cuboid(graph: &Graph, collider: Handle<Node>, mesh: Handle<Node>) -> Option<(Frame, Vec3)> {
    let body = graph.try_get_of_type::<Collider>(collider).ok()?.parent();
    let body = frame_of(&graph.try_get_node(body).ok()?.global_transform());
    let mesh = graph.try_get_node(mesh).ok().filter(|mesh| mesh.is_mesh())?;
    let (bounds, transform) = (mesh.local_bounding_box(), mesh.global_transform());
    let scale = Vec3::from_fn(|axis, _| transform.column(axis).xyz().norm());
    let half_size = bounds.half_extents().component_mul(&scale);
    let center = transform.transform_point(&bounds.center().into()).coords;
    let frame = body.inverse() * Frame::from_parts(center.into(), frame_of(&transform).rotation);
    is_finite(half_size + frame.translation.vector).then(|| (frame, half_size.sup(&Vec3::repeat(0.001))))
}

/// Fits a collider to a mesh, and says whether that changed it.
pub fn fit_collider(graph: &mut Graph, collider: Handle<Node>, mesh: Handle<Node>) -> Option<bool> {
    const SAME: f32 = 1e-3;
    let (frame, half_size) = fitted_cuboid(graph, collider, mesh)?;
    let collider = graph.try_get_mut_of_type::<Collider>(collider).ok()?;
    let local = collider.local_transform();
    let fits = matches!(collider.shape(), ColliderShape::Cuboid(cuboid) if (cuboid.half_extents - half_size).norm() < SAME)
        && (**local.position() - frame.translation.vector).norm() < SAME
        && (local.rotation().inverse() * frame.rotation).imag().norm() < SAME;
    if !fits {
        collider.set_shape(ColliderShape::cuboid(half_size.x, half_size.y, half_size.z));
        collider.local_transform_mut().set_position(frame.translation.vector).set_rotation(frame.rotation);
    }
    Some(!fits)
}
