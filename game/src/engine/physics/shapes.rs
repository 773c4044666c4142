//! Turns one of the engine's colliders into the shapes that casts meet.

use super::{
    ColliderFit,
    collider_fit::{half_size_of, is_sheared},
    deformation::Deformation,
    drawn_box, source_meshes,
    triangles::{convex_of, local_triangles, of_terrain},
};
use crate::{
    data::hash_of_lengths,
    engine::nodes::{ancestors, collider_frame, drawn_transform, local_frame, world_frame},
    math::frame_of,
    sim::collision::{
        Bits,
        shapes::{CollisionShape, Convex, Cuboid, Form, PlacedMesh, TriangleMesh, of_box},
    },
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

/// The meshes in use, by their content, so that copies of a model share one tree.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meshes(FxHashMap<u64, Weak<TriangleMesh>>);

pub(super) fn shapes_of(graph: &Graph, collider: &Collider, blocks: Bits, meshes: &mut Meshes) -> Vec<CollisionShape> {
    let Ok(body) = graph.try_get_node(collider.parent()) else { return Vec::new() };
    let frame = collider_frame(graph, collider);
    let of_its_own = |triangles, transform| PlacedMesh::new(Arc::new(TriangleMesh::new(triangles)), &transform);
    let single = match collider.shape() {
        _ if let Some(drawn) = drawn_box(graph, collider) => {
            // It was found from the nodes, which a body with a velocity is a step ahead of.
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
            terrain.and_then(|node| PlacedMesh::new(meshes.of(graph, node)?, &frame.to_homogeneous())).map(Form::Mesh)
        }
        shape => convex_of(shape).map(|convex| Form::Convex(convex, frame)),
    };
    let sources = source_meshes(collider).filter(|_| single.is_none());
    let sources = sources.filter_map(|mesh| graph.try_get_node(mesh).ok().filter(|node| node.is_mesh()));
    let placed =
        sources.filter_map(|node| PlacedMesh::new(meshes.of(graph, node)?, &drawn_transform(graph, body, node)));
    let placed: Vec<_> = placed.map(Form::Mesh).collect();
    placed.into_iter().chain(single).filter_map(|form| CollisionShape::new(collider.handle(), blocks, form)).collect()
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
/// How a `platform` above it moves does not count.
pub(super) fn revision(graph: &Graph, collider: &Collider, platform: Handle<Node>) -> u64 {
    let mut hasher = FxHasher::default();
    let hash_place = |node: &Node, hasher: &mut FxHasher| match graph.try_get_node(platform) {
        Err(_) => hash_numbers(node.global_transform().as_slice(), hasher),
        Ok(top) => {
            for part in ancestors(graph, node).take_while(|part| part.handle() != platform) {
                hash_numbers(part.local_transform().matrix().as_slice(), hasher);
            }
            hash_numbers(top.local_transform().scale().as_slice(), hasher);
        }
    };
    let terrain =
        if let ColliderShape::Heightfield(shape) = collider.shape() { Some(shape.geometry_source.0) } else { None };
    let fitted = collider.try_get_script::<ColliderFit>().map(|fit| *fit.mesh);
    for node in source_meshes(collider).chain(terrain).chain(fitted).filter_map(|node| graph.try_get_node(node).ok()) {
        hash_place(node, &mut hasher);
        hash_content(graph, node, &mut hasher);
    }
    hash_place(&graph[collider.handle()], &mut hasher);
    hasher.finish()
}

#[inline]
pub(super) fn hash_numbers(numbers: &[f32], hasher: &mut FxHasher) {
    let (pairs, rest) = numbers.as_chunks();
    pairs.iter().for_each(|[one, other]| hasher.write_u64(u64::from(one.to_bits()) << 32 | u64::from(other.to_bits())));
    rest.iter().for_each(|number| number.to_bits().hash(hasher));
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
