//! Keeps a cuboid collider on its mesh, since the engine's primitives ignore scale.

use crate::{
    engine::nodes::{local_frame, world_frame, world_transform},
    math::{Isometry, Vec3, frame_of, is_finite},
    settings::prelude::*,
    text::one_line,
};
use fyrox::{
    core::{algebra::Matrix4, log::Log, pool::Handle},
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
    },
    script::{ScriptContext, ScriptTrait},
};

/// Lengths this near, in metres, are the same.
const SAME: f32 = 1e-3;
const THINNEST: f32 = 0.001;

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
        if fit_collider(graph, context.handle, *self.mesh).is_none() {
            let name = one_line(graph[context.handle].name());
            Log::err(format!("{name}: Collider Fit needs to be on a collider, with its Mesh set to a mesh"));
        }
        Ok(())
    }
}

/// The local frame and half size that put a collider on a mesh.
pub fn fitted_cuboid(graph: &Graph, collider: Handle<Node>, mesh: Handle<Node>) -> Option<(Isometry, Vec3)> {
    cuboid_for(graph, graph.try_get_of_type(collider).ok()?, &box_round(graph, mesh)?)
}

/// Whether a collider is on a mesh already.
pub fn is_fitted(graph: &Graph, collider: Handle<Node>, mesh: Handle<Node>) -> Option<bool> {
    Some(fits(graph.try_get_of_type(collider).ok()?, fitted_cuboid(graph, collider, mesh)?))
}

/// Fits a collider to a mesh, and says whether that changed it.
pub fn fit_collider(graph: &mut Graph, collider: Handle<Node>, mesh: Handle<Node>) -> Option<bool> {
    fit_to_box(graph, collider, &box_round(graph, mesh)?)
}

/// Where a collider's box is drawn, if its own shape and place say otherwise. Like every box here it
/// is what a transform makes of the cube from -1 to 1, and so may be sheared.
pub fn drawn_box(graph: &Graph, collider: &Collider) -> Option<Matrix4<f32>> {
    let drawn = match collider.try_get_script::<ColliderFit>() {
        Some(fit) => box_round(graph, *fit.mesh)?,
        None => scaled_with_its_mesh(graph, collider)?,
    };
    (is_sheared(&drawn) || !fits(collider, cuboid_for(graph, collider, &drawn)?)).then_some(drawn)
}

pub(super) fn fit_to_box(graph: &mut Graph, collider: Handle<Node>, drawn: &Matrix4<f32>) -> Option<bool> {
    let (frame, half_size) = cuboid_for(graph, graph.try_get_of_type(collider).ok()?, drawn)?;
    let collider = graph.try_get_mut_of_type::<Collider>(collider).ok()?;
    let fits = fits(collider, (frame, half_size));
    if !fits {
        collider.set_shape(ColliderShape::cuboid(half_size.x, half_size.y, half_size.z));
        collider.local_transform_mut().set_position(frame.translation.vector).set_rotation(frame.rotation);
    }
    Some(!fits)
}

/// A turned box is sheared by a parent that is scaled unevenly.
pub(crate) fn is_sheared(drawn: &Matrix4<f32>) -> bool {
    let [x, y, z] = [0, 1, 2].map(|axis| drawn.column(axis).xyz());
    [(x, y), (y, z), (z, x)]
        .iter()
        .any(|(a, b)| a.dot(b).abs() > SAME * a.norm().min(b.norm()).max(0.1) + 1e-6 * a.norm() * b.norm())
}

pub(crate) fn half_size_of(drawn: &Matrix4<f32>) -> Vec3 {
    Vec3::from_fn(|axis, _| drawn.column(axis).xyz().norm().max(THINNEST))
}

fn box_round(graph: &Graph, mesh: Handle<Node>) -> Option<Matrix4<f32>> {
    let mesh = graph.try_get_node(mesh).ok().filter(|mesh| mesh.is_mesh())?;
    let bounds = mesh.local_bounding_box();
    // A flat mesh keeps a sliver of depth, or its box would have no frame.
    let half_size = bounds.half_extents().sup(&Vec3::repeat(1e-6));
    Some(world_transform(graph, mesh).prepend_translation(&bounds.center()).prepend_nonuniform_scaling(&half_size))
}

/// A cuboid that was made to match a mesh goes on matching it when something above both is scaled or
/// mirrored. One that was resized by hand to suit the scale does not match so, and is left alone.
fn scaled_with_its_mesh(graph: &Graph, collider: &Collider) -> Option<Matrix4<f32>> {
    let ColliderShape::Cuboid(cuboid) = collider.shape() else { return None };
    let body = graph.try_get_node(collider.parent()).ok()?;
    let transform = world_transform(graph, body) * collider.local_transform().matrix();
    let is_scaled = (transform - (world_frame(graph, body) * local_frame(collider)).to_homogeneous()).amax() > SAME;
    let to_collider = is_scaled.then(|| transform.try_inverse())??;
    let half_size = cuboid.half_extents.abs();
    let matches = |mesh: Matrix4<f32>| {
        let seen = to_collider * mesh;
        let extent = seen.fixed_view::<3, 3>(0, 0).abs() * Vec3::repeat(1.0);
        let error = (extent - half_size).abs() + seen.column(3).xyz().abs();
        error.iter().zip(&half_size).all(|(error, half)| *error <= 0.02 * half + 0.005)
    };
    let mut meshes = graph.traverse_handle_iter(body.handle()).chain([body.parent()]);
    meshes
        .any(|mesh| box_round(graph, mesh).is_some_and(matches))
        .then(|| transform.prepend_nonuniform_scaling(&half_size))
}

fn cuboid_for(graph: &Graph, collider: &Collider, drawn: &Matrix4<f32>) -> Option<(Isometry, Vec3)> {
    let frame = world_frame(graph, graph.try_get_node(collider.parent()).ok()?).inverse() * frame_of(drawn);
    (drawn.iter().all(|value| value.is_finite()) && is_finite(frame.translation.vector))
        .then(|| (frame, half_size_of(drawn)))
}

fn fits(collider: &Collider, (frame, half_size): (Isometry, Vec3)) -> bool {
    let own = local_frame(collider);
    matches!(collider.shape(), ColliderShape::Cuboid(cuboid) if (cuboid.half_extents - half_size).norm() < SAME)
        && (own.translation.vector - frame.translation.vector).norm() < SAME
        && (own.rotation.inverse() * frame.rotation).imag().norm() * half_size.max().max(1.0) < SAME
}
