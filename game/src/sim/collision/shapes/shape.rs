//! Turns a collider into the shapes that casts meet.

use super::{
    Convex, Hit, Sweep,
    convex::Cuboid,
    mesh::{PlacedMesh, TriangleMesh},
};
use crate::{
    data::hash_of_lengths,
    engine::{
        nodes::{collider_frame, drawn_transform, local_frame, world_frame},
        physics::{
            ColliderFit, Deformation, drawn_box, half_size_of, is_sheared, local_triangles, of_box, of_shape,
            of_terrain, source_meshes,
        },
    },
    math::{Isometry, Vec3, frame_of},
    sim::collision::{Bits, KEEPS_OUT},
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{algebra::Matrix4, pool::Handle},
    fxhash::{FxHashMap, FxHasher},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::{Mesh, surface::SurfaceData},
        node::Node,
        terrain::Terrain,
    },
};
use std::{
    hash::{Hash, Hasher},
    sync::{Arc, Weak},
};

/// Nothing is solid further than this from the origin, where the squares of sizes would overflow.
const FURTHEST: f32 = 1e12;

/// One shape of a collider, in the world.
#[derive(Clone, Debug)]
pub(crate) struct CollisionShape {
    pub collider: Handle<Node>,
    /// The centre and half size of the box round it.
    pub bounds: (Vec3, Vec3),
    /// What it is in the way of.
    pub blocks: Bits,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Convex(Convex, Isometry),
    Mesh(PlacedMesh),
}

/// The meshes in use, by their content, so that copies of a model share one tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meshes(FxHashMap<u64, Weak<TriangleMesh>>);

impl CollisionShape {
    pub fn all_of(graph: &Graph, collider: &Collider, blocks: Bits, meshes: &mut Meshes) -> Vec<Self> {
        let Ok(body) = graph.try_get_node(collider.parent()) else { return Vec::new() };
        let frame = collider_frame(graph, collider);
        let of_its_own = |triangles, transform| PlacedMesh::new(Arc::new(TriangleMesh::new(triangles)), &transform);
        let single = match collider.shape() {
            _ if let Some(drawn) = drawn_box(graph, collider) => {
                // It was found from the nodes, which a Mover is a step ahead of.
                let ahead = frame * (world_frame(graph, body) * local_frame(collider)).inverse();
                match is_sheared(&drawn) {
                    true => of_its_own(of_box(&Matrix4::identity()), ahead.to_homogeneous() * drawn).map(Form::Mesh),
                    false => {
                        let cuboid = Convex::Cuboid(Cuboid { half_size: half_size_of(&drawn) });
                        Some(Form::Convex(cuboid, ahead * frame_of(&drawn)))
                    }
                }
            }
            ColliderShape::Triangle(shape) => {
                of_its_own(vec![[shape.a, shape.b, shape.c]], frame.to_homogeneous()).map(Form::Mesh)
            }
            ColliderShape::Heightfield(shape) => {
                let terrain = graph.try_get_node(shape.geometry_source.0).ok();
                terrain
                    .and_then(|node| PlacedMesh::new(meshes.of(graph, node)?, &frame.to_homogeneous()))
                    .map(Form::Mesh)
            }
            shape => Convex::of(shape).map(|convex| Form::Convex(convex, frame)),
        };
        let sources = source_meshes(collider).filter(|_| single.is_none());
        let sources = sources.filter_map(|mesh| graph.try_get_node(mesh).ok().filter(|node| node.is_mesh()));
        let placed =
            sources.filter_map(|node| PlacedMesh::new(meshes.of(graph, node)?, &drawn_transform(graph, body, node)));
        let placed: Vec<_> = placed.map(Form::Mesh).collect();
        placed.into_iter().chain(single).filter_map(|form| Self::new(collider.handle(), blocks, form)).collect()
    }

    /// A box that no navmesh is to cover.
    pub fn keeping_out(owner: Handle<Node>, frame: Isometry, half_size: Vec3) -> Option<Self> {
        Self::new(owner, KEEPS_OUT, Form::Convex(Convex::Cuboid(Cuboid { half_size }), frame))
    }

    /// In cubic metres. That of a mesh is a low guess.
    pub fn volume(&self) -> f32 {
        match &self.form {
            Form::Convex(convex, _) => convex.with_shape(|shape| shape.mass_properties(1.0).mass()),
            Form::Mesh(_) => self.bounds.1.product(),
        }
    }

    fn new(collider: Handle<Node>, blocks: Bits, form: Form) -> Option<Self> {
        let bounds = match &form {
            Form::Mesh(mesh) => mesh.bounds(),
            Form::Convex(convex, frame) => {
                let bounds = convex.with_shape(|shape| shape.compute_aabb(&(*frame).into()));
                (bounds.center().into(), bounds.half_extents().into())
            }
        };
        let is_sound = bounds.0.iter().chain(&bounds.1).all(|value: &f32| value.abs() < FURTHEST);
        is_sound.then_some(Self { collider, bounds, blocks, form })
    }

    /// Its surface near a rectangle, and whether that is known to face out.
    pub fn triangles_over(&self, bounds: [Vec3; 2]) -> (Vec<[Vec3; 3]>, bool) {
        match &self.form {
            Form::Convex(convex, frame) => (convex.with_shape(|shape| of_shape(shape, frame)), true),
            Form::Mesh(mesh) => (mesh.triangles_over(bounds), false),
        }
    }

    /// With a `viewer`, a cast that starts wholly inside a mesh is stopped as it is by a box.
    pub fn sweep(&self, sweep: &Sweep, viewer: Option<Vec3>) -> Option<Hit> {
        let start = sweep.capsule.center();
        let may_enclose = || sweep.stop_inside && ((start - self.bounds.0).abs() - self.bounds.1).max() < 0.0;
        let hit = match &self.form {
            Form::Convex(convex, frame) => convex.sweep(frame, sweep),
            Form::Mesh(mesh) if viewer.is_some_and(|viewer| may_enclose() && mesh.encloses(start, viewer)) => {
                let depth = Some(sweep.capsule.radius);
                Some(Hit { collider: self.collider, distance: 0.0, point: start, normal: Vec3::zeros(), depth })
            }
            Form::Mesh(mesh) => mesh.sweep(sweep),
        };
        hit.map(|hit| Hit { collider: self.collider, ..hit })
    }
}

impl Meshes {
    fn of(&mut self, graph: &Graph, node: &Node) -> Option<Arc<TriangleMesh>> {
        let mut hasher = FxHasher::default();
        hash_content(graph, node, &mut hasher);
        let known = self.0.entry(hasher.finish()).or_default();
        known.upgrade().or_else(|| {
            let triangles =
                node.cast().map(|mesh| local_triangles(graph, mesh)).or_else(|| of_terrain(node.cast()?))?;
            let mesh = Arc::new(TriangleMesh::new(triangles).holding(resources_of(node)));
            *known = Arc::downgrade(&mesh);
            Some(mesh)
        })
    }

    pub fn forget_unused(&mut self) {
        self.0.retain(|_, mesh| mesh.strong_count() > 0);
    }
}

/// A number that changes when a collider's shapes do, a step late if a script has moved it.
pub(crate) fn revision(graph: &Graph, collider: &Collider) -> u64 {
    let mut hasher = FxHasher::default();
    let terrain =
        if let ColliderShape::Heightfield(shape) = collider.shape() { Some(shape.geometry_source.0) } else { None };
    let fitted = collider.try_get_script::<ColliderFit>().map(|fit| *fit.mesh);
    for node in source_meshes(collider).chain(terrain).chain(fitted).filter_map(|node| graph.try_get_node(node).ok()) {
        hash_numbers(node.global_transform().as_slice(), &mut hasher);
        hash_content(graph, node, &mut hasher);
    }
    hash_numbers(collider.global_transform().as_slice(), &mut hasher);
    hasher.finish()
}

fn hash_numbers(numbers: &[f32], hasher: &mut FxHasher) {
    numbers.iter().for_each(|number| number.to_bits().hash(hasher));
}

/// What a node's triangles are made from.
fn resources_of(node: &Node) -> Vec<UntypedResource> {
    let surfaces =
        node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces).map(|surface| surface.data().into_untyped());
    let chunks = node.cast::<Terrain>().into_iter().flat_map(Terrain::chunks_ref);
    let maps = chunks.flat_map(|chunk| [Some(chunk.heightmap()), chunk.hole_mask()]).flatten();
    surfaces.chain(maps.map(|map| map.clone().into_untyped())).collect()
}

/// A resource's key is its address, which stands for it only as long as a [`TriangleMesh`] holds it.
fn hash_content(graph: &Graph, node: &Node, hasher: &mut FxHasher) {
    if let Some(deformation) = node.cast().and_then(|mesh| Deformation::of(graph, mesh)) {
        // A rigid move of the whole leaves only rounding in the bones' matrices.
        hash_of_lengths(deformation.numbers().map(|number| 8.0 * number)).hash(hasher);
    }
    for surface in node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces) {
        let state = surface.data_ref().state();
        let edits = |SurfaceData { vertex_buffer: vertices, geometry_buffer: faces, .. }: &SurfaceData| {
            (vertices.modifications_count(), vertices.vertex_count(), faces.modifications_count(), faces.len())
        };
        (surface.data_ref().key(), state.data_ref().map(edits)).hash(hasher);
    }
    if let Some(terrain) = node.cast::<Terrain>() {
        hash_numbers(terrain.local_transform().scale().as_slice(), hasher);
        hash_numbers(terrain.chunk_size().as_slice(), hasher);
        let maps = terrain.chunks_ref().iter().flat_map(|chunk| [Some(chunk.heightmap()), chunk.hole_mask()]);
        for map in maps.flatten() {
            (map.key(), map.state().data_ref().map(|texture| texture.modifications_count())).hash(hasher);
        }
    }
}
