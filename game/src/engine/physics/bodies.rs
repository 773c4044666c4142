//! Puts the engine's own bodies where their nodes are drawn.
//!
//! Characters do not depend on this, but loose bodies and game code's own casts do. The engine keeps
//! its physics private, so it is told through the hooks by which nodes report their changes.

use super::{
    angle_between,
    collider_fit::fit_to_box,
    deformation::Deformation,
    density::unmark_density,
    drawn_box,
    rounding::{SAME_TURN, as_engine_reads, matrix_for},
    shapes::hash_numbers,
    source_meshes, steady, triangles,
};
use crate::{
    engine::nodes::{NewNodeTracker, collider_frame, world_frame, world_transform},
    math::{Isometry, Quat, Vec3, frame_of, unplace},
    sim::character::Character,
};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        math::TriangleDefinition,
        pool::Handle,
    },
    fxhash::FxHasher,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::Collider,
        graph::{Graph, GraphUpdateSwitches, NodePool},
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::SimpleVertex,
        },
        node::{Node, SyncContext},
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use std::hash::Hasher;

/// A scene's rigid bodies, characters aside.
#[derive(Clone, Debug, Default)]
pub struct EngineBodies {
    tracker: NewNodeTracker,
    bodies: Vec<WatchedBody>,
    /// Those that had moved at the last look, and are not static.
    moving: Vec<Handle<Node>>,
}

#[derive(Clone, Debug)]
struct WatchedBody {
    body: Handle<Node>,
    /// A hash of its global and local transforms, and its number of children, when it was last looked at.
    seen: Option<(u64, usize)>,
    /// Its scale, with that of its parents, when its colliders were last looked at.
    scale: Option<Box<Matrix4<f32>>>,
}

impl EngineBodies {
    /// Call it once in each tick of a game, before the physics. It may turn a moving body by a hair,
    /// and resize a cuboid to follow its scale.
    pub fn update(&mut self, graph: &mut Graph) {
        self.correct(graph, true);
    }

    /// For a scene that is being edited: no node is moved or resized.
    pub fn preview(&mut self, graph: &mut Graph) {
        self.correct(graph, false);
    }

    pub(crate) fn moving(&self) -> impl Iterator<Item = Handle<Node>> {
        self.moving.iter().copied()
    }

    /// Those that the physics moves.
    pub(crate) fn loose(&self, graph: &Graph) -> impl Iterator<Item = Handle<Node>> {
        self.bodies.iter().map(|watched| watched.body).filter(|&body| is_moved_by_physics(graph, body))
    }

    /// Whether the physics moves any body by its velocity alone.
    pub(crate) fn has_any_gliding(&self, graph: &Graph) -> bool {
        let glides = |body: &RigidBody| body.body_type() == RigidBodyType::KinematicVelocityBased;
        self.moving().any(|body| graph.try_get_of_type(body).is_ok_and(glides))
    }

    fn correct(&mut self, graph: &mut Graph, is_running: bool) {
        let newcomers =
            self.tracker.newcomers(graph).filter(|node| node.is_rigid_body() && !node.has_script::<Character>());
        self.bodies.extend(newcomers.map(|node| WatchedBody { body: node.handle(), seen: None, scale: None }));
        self.bodies.retain(|watched| self.tracker.is_present(watched.body));
        self.moving.clear();
        let (mut misplaced, mut misshapen, mut is_any_new) = (Vec::new(), Vec::new(), false);
        for watched in &mut self.bodies {
            let before = std::mem::replace(&mut watched.seen, look(graph, watched.body));
            if watched.seen == before {
                continue;
            }
            self.moving.extend((!is_static(graph, watched.body)).then_some(watched.body));
            // A body that is disabled loses its place in the physics, and comes back as a new one.
            let Some((.., children)) = watched.seen else { continue };
            let is_new = before.is_none_or(|(.., before)| before != children);
            if is_running {
                keep_turn(graph, watched.body, before.is_none());
            }
            let (transform, frame) =
                (world_transform(graph, &graph[watched.body]), world_frame(graph, &graph[watched.body]));
            if !transform.iter().all(|value| value.is_finite()) {
                continue;
            }
            let scale = frame.inverse().to_homogeneous() * transform;
            let is_rescaled =
                watched.scale.as_deref().is_some_and(|before| (before - scale).fixed_view::<3, 3>(0, 0).amax() > 1e-3);
            if is_new || is_rescaled {
                watched.scale = Some(scale.into());
                for child in graph[watched.body].children().to_vec() {
                    unmark_density(graph, child);
                    let Ok(collider) = graph.try_get_of_type::<Collider>(child) else { continue };
                    if source_meshes(collider).next().is_some() {
                        misshapen.extend((is_rescaled || is_misbuilt(graph, collider)).then_some(child));
                    } else if let Some(drawn) = drawn_box(graph, collider).filter(|_| is_running) {
                        fit_to_box(graph, child, &drawn);
                    }
                }
            }
            if angle_between(&as_engine_reads(&transform), &frame.rotation) > SAME_TURN {
                misplaced.push((watched.body, frame));
                is_any_new |= is_new;
            }
        }
        if is_any_new || !misshapen.is_empty() {
            create_in_physics(graph);
        }
        misplaced.into_iter().for_each(|(body, frame)| place(graph, body, &frame));
        misshapen.into_iter().for_each(|collider| reshape(graph, collider));
    }
}

fn look(graph: &Graph, body: Handle<Node>) -> Option<(u64, usize)> {
    let node = graph.try_get_node(body).ok().filter(|node| node.is_globally_enabled())?;
    let mut hasher = FxHasher::default();
    hash_numbers(node.global_transform().as_slice(), &mut hasher);
    hash_numbers(node.local_transform().matrix().as_slice(), &mut hasher);
    Some((hasher.finish(), node.children().len()))
}

/// Whether it is dynamic, or kinematic with a velocity.
pub(crate) fn is_moved_by_physics(graph: &Graph, body: Handle<Node>) -> bool {
    let body_type = graph.try_get_of_type::<RigidBody>(body).map(RigidBody::body_type);
    matches!(body_type, Ok(RigidBodyType::Dynamic | RigidBodyType::KinematicVelocityBased))
}

fn is_static(graph: &Graph, body: Handle<Node>) -> bool {
    graph.try_get_of_type::<RigidBody>(body).ok().is_none_or(|body| body.body_type() == RigidBodyType::Static)
}

/// Physics writes a body that is not static back to its node, and so would lose a half turn for good.
fn keep_turn(graph: &mut Graph, handle: Handle<Node>, is_new: bool) {
    const LOST: f32 = 0.01;
    let node = &graph[handle];
    if is_static(graph, handle) {
        return;
    }
    let mut frame = world_frame(graph, node);
    // If physics got there first, the global transform, being a step old, still has the turn.
    let (drawn, unmirror) = (node.global_transform(), node.local_transform().scale().map(f32::signum));
    let placed = frame_of(&drawn.prepend_nonuniform_scaling(&unmirror)).rotation;
    let is_lost = is_new && angle_between(&placed, &frame.rotation) > LOST && {
        let misread = as_engine_reads(&drawn);
        [misread, as_engine_reads(&misread.to_homogeneous())]
            .iter()
            .any(|turn| angle_between(turn, &frame.rotation) < LOST)
    };
    if is_lost {
        frame.rotation = placed;
    }
    let held = steady(graph, handle, frame).rotation;
    let change = world_frame(graph, node).rotation.inverse() * held;
    if angle_between(&change, &Quat::identity()) > 2e-4 {
        let local = graph[handle].local_transform_mut();
        local.set_rotation(**local.rotation() * change);
    }
}

/// The engine bakes a mesh into its collider as seen from where that would be if nothing were scaled.
fn is_misbuilt(graph: &Graph, collider: &Collider) -> bool {
    let unscaled = graph.isometric_global_transform(collider.handle());
    let mut meshes = source_meshes(collider).filter_map(|mesh| graph.try_get_of_type(mesh).ok());
    (unscaled - collider_frame(graph, collider).to_homogeneous()).amax() > 1e-3
        || meshes.any(|mesh| Deformation::of(graph, mesh).is_some())
}

/// An update in which nothing moves.
pub(crate) fn create_in_physics(graph: &mut Graph) {
    let switches = GraphUpdateSwitches {
        physics: false,
        physics2d: false,
        node_overrides: Some(Default::default()),
        ..Default::default()
    };
    graph.update(Vector2::repeat(1.0), 0.0, switches);
}

fn place(graph: &mut Graph, body: Handle<Node>, frame: &Isometry) {
    // The engine hears of the move first, or it would do so later and undo this.
    graph.update_hierarchical_data_for_descendants(body);
    tell_physics(graph, &NodePool::new(), |graph, physics| {
        graph[body].on_global_transform_changed(&matrix_for(frame), physics);
    });
}

/// Has the engine bake a stand-in mesh, which is already where the real ones are as seen from the collider.
fn reshape(graph: &mut Graph, handle: Handle<Node>) {
    let collider = graph[handle].as_collider();
    let (frame, Some(source)) = (collider_frame(graph, collider), source_meshes(collider).next()) else { return };
    let corners: Vec<Vec3> = triangles(graph, collider).into_iter().flatten().collect();
    let vertices: Vec<_> = corners.iter().map(|&corner| SimpleVertex { position: unplace(&frame, corner) }).collect();
    let faces =
        (0..vertices.len() as u32 / 3).map(|face| TriangleDefinition([0, 1, 2].map(|corner| 3 * face + corner)));
    let faces = TriangleBuffer::new(faces.collect());
    let Ok(vertices) = VertexBuffer::new(vertices.len(), vertices) else { return };
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::new(vertices, faces))).build();
    let mut stand_ins = NodePool::new();
    let stand_in = MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build_node();
    if !corners.is_empty() && graph.is_valid_handle(source) && stand_ins.spawn_at_handle(source, stand_in).is_ok() {
        // Asking for the shape marks it as changed.
        graph[handle].as_collider_mut().shape_mut();
        tell_physics(graph, &stand_ins, |graph, physics| graph[handle].sync_native(source, physics));
    }
}

fn tell_physics(graph: &mut Graph, nodes: &NodePool, tell: impl FnOnce(&Graph, &mut SyncContext)) {
    let mut physics = std::mem::take(&mut graph.physics);
    let (physics2d, sound_context) = (&mut Default::default(), &mut Default::default());
    tell(graph, &mut SyncContext { nodes, physics: &mut physics, physics2d, sound_context, switches: None });
    graph.physics = physics;
}
