//! The surface of any kind of collider. The engine keeps its own shapes private.

use super::{deformation::Deformation, drawn_box};
use crate::{
    engine::nodes::{collider_frame, world_transform},
    math::{Vec3, is_finite, place},
    sim::collision::shapes::{Convex, Cuboid, of_box, of_shape},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape},
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
        terrain::Terrain,
    },
};
use parry3d::shape::SharedShape;

/// A collider's triangles in the world, wound so that their normals point out.
pub fn triangles(graph: &Graph, collider: &Collider) -> Vec<[Vec3; 3]> {
    let frame = collider_frame(graph, collider);
    let mut triangles: Vec<[Vec3; 3]> = match collider.shape() {
        _ if let Some(drawn) = drawn_box(graph, collider) => of_box(&drawn),
        ColliderShape::Triangle(shape) => {
            let [a, b, c] = [shape.a, shape.b, shape.c].map(|corner| place(&frame, corner));
            vec![[a, b, c], [a, c, b]]
        }
        ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_) => {
            source_meshes(collider).flat_map(|mesh| triangles_of_mesh(graph, mesh)).collect()
        }
        ColliderShape::Heightfield(shape) => {
            let terrain = graph.try_get_node(shape.geometry_source.0).ok();
            let local = terrain.and_then(|node| of_terrain(node.cast()?)).unwrap_or_default();
            local.into_iter().map(|triangle| triangle.map(|corner| place(&frame, corner))).collect()
        }
        shape => convex_of(shape).map(|convex| convex.with_shape(|shape| of_shape(shape, &frame))).unwrap_or_default(),
    };
    triangles.retain(|triangle| triangle.iter().all(|&corner| is_finite(corner)));
    triangles
}

/// The meshes that a collider takes its triangles from.
pub fn source_meshes(collider: &Collider) -> impl Iterator<Item = Handle<Node>> {
    let sources = match collider.shape() {
        ColliderShape::Trimesh(shape) => &shape.sources[..],
        ColliderShape::Polyhedron(shape) => std::slice::from_ref(&shape.geometry_source),
        _ => &[],
    };
    sources.iter().map(|source| source.0)
}

/// A mesh's triangles in the world, as it is drawn.
pub fn triangles_of_mesh(graph: &Graph, mesh: Handle<Node>) -> Vec<[Vec3; 3]> {
    let Ok(node) = graph.try_get_node(mesh) else { return Vec::new() };
    let transform = world_transform(graph, node);
    let mirrored = transform.determinant() < 0.0;
    let placed = node.cast::<Mesh>().into_iter().flat_map(|mesh| local_triangles(graph, mesh)).map(|corners| {
        let [a, b, c] = corners.map(|corner| transform.transform_point(&corner.into()).coords);
        if mirrored { [a, c, b] } else { [a, b, c] }
    });
    placed.collect()
}

pub(crate) fn local_triangles(graph: &Graph, mesh: &Mesh) -> Vec<[Vec3; 3]> {
    let (mut triangles, deformation) = (Vec::new(), Deformation::of(graph, mesh));
    for (index, surface) in mesh.surfaces().iter().enumerate() {
        let state = surface.data_ref().state();
        let Some(data) = state.data_ref() else { continue };
        let positions =
            data.vertex_buffer.iter().map_while(|vertex| vertex.read_3_f32(VertexAttributeUsage::Position).ok());
        let mut positions = Vec::from_iter(positions);
        if let Some(deformation) = &deformation {
            deformation.apply(index, data, &mut positions);
        }
        let corner = |index: u32| positions.get(index as usize).copied();
        let faces = data.geometry_buffer.iter();
        triangles.extend(faces.filter_map(|face| Some([corner(face[0])?, corner(face[1])?, corner(face[2])?])));
    }
    triangles
}

/// As in the engine's height field, the chunks are centred on the collider, and each height map
/// has a margin of one sample.
pub(crate) fn of_terrain(terrain: &Terrain) -> Option<Vec<[Vec3; 3]>> {
    let places = || terrain.chunks_ref().iter().map(|chunk| chunk.grid_position());
    let middle =
        (places().reduce(|a, b| a.inf(&b))? + places().reduce(|a, b| a.sup(&b))?).cast::<f32>().add_scalar(1.0) / 2.0;
    let samples = terrain.height_map_size();
    let cells = samples.map(|count| count.saturating_sub(3));
    let mut triangles = Vec::new();
    for chunk in terrain.chunks_ref() {
        let heights = chunk.heightmap_owned();
        let holes = chunk.hole_mask().filter(|_| terrain.holes_enabled()).map(|mask| mask.data_ref().data().to_vec());
        let origin = chunk.grid_position().cast::<f32>() - middle;
        let corner = |x: u32, z: u32| {
            let across = (origin.x + x as f32 / cells.x as f32) * terrain.chunk_size().x;
            let along = (origin.y + z as f32 / cells.y as f32) * terrain.chunk_size().y;
            let height = *heights.get(((z + 1) * samples.x + x + 1) as usize)?;
            Some(Vec3::new(across, height, along).component_mul(terrain.local_transform().scale()))
        };
        for (x, z) in (0..cells.y).flat_map(|z| (0..cells.x).map(move |x| (x, z))) {
            if holes.as_ref().and_then(|mask| mask.get((z * cells.x + x) as usize)).is_none_or(|&solid| solid >= 128) {
                let [a, b, c, d] = [corner(x, z)?, corner(x, z + 1)?, corner(x + 1, z)?, corner(x + 1, z + 1)?];
                triangles.extend([[a, b, c], [b, d, c]]);
            }
        }
    }
    Some(triangles)
}

/// None if the shape is made of triangles.
pub(super) fn convex_of(shape: &ColliderShape) -> Option<Convex> {
    Some(Convex::Round(match shape {
        ColliderShape::Cuboid(shape) => return Some(Convex::Cuboid(Cuboid { half_size: shape.half_extents.abs() })),
        ColliderShape::Ball(shape) => SharedShape::ball(shape.radius.abs()),
        ColliderShape::Cylinder(shape) => SharedShape::cylinder(shape.half_height.abs(), shape.radius.abs()),
        ColliderShape::Cone(shape) => SharedShape::cone(shape.half_height.abs(), shape.radius.abs()),
        ColliderShape::Capsule(shape) => SharedShape::capsule(shape.begin.into(), shape.end.into(), shape.radius.abs()),
        ColliderShape::Segment(shape) => SharedShape::segment(shape.begin.into(), shape.end.into()),
        _ => return None,
    }))
}
