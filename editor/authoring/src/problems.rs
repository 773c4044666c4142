//! Finds what is wrong with a scene.

use crate::import::is_outdated;
use crate::wiring;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::Base,
        collider::{Collider, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
        terrain::Terrain,
    },
};
use std::collections::HashSet;
use traceur::{
    ColliderFit, Fault, Goal, NodeName, Player,
    internal::{
        CharacterConfig, ClipCache, LOST_PATROL_POINT, SceneSolids, collider_frame, drawn_box, fitted_cuboid,
        is_platform, omissions, one_line, pieces_of, source_meshes,
    },
    math::Vec3,
};

/// A mesh smaller than this every way is decoration, and one flatter than the second is paint.
const SMALLEST_OBSTACLE: f32 = 0.35;
const THINNEST_OBSTACLE: f32 = 0.01;

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// The node that it is about, or none.
    pub node: Handle<Node>,
    pub message: String,
    pub fix: Option<Fix>,
    /// The level still plays as it is meant to.
    pub is_warning: bool,
}

/// A remedy for the problem's node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fix {
    AddPlayer,
    AddCapsule,
    MakeKinematic,
    AddScript(&'static str),
    CorrectSettings,
    AddStaticCollider,
    /// Give the cuboid a Collider Fit script for this mesh.
    FitTo(Handle<Node>),
    /// Make the collider a triangle mesh of this mesh.
    TakeShapeOf(Handle<Node>),
    /// Take away the wires that can do nothing.
    RemoveWires,
    /// Take away the patrol points that name no node.
    RemovePatrolPoints,
    /// Move it to a place.
    MoveTo(Vec3),
    /// Move a height field to this place, where it lies on its terrain.
    AlignWithTerrain(Vec3),
    /// Have the Pickups that switch it switch it on.
    WireOn,
}

impl Problem {
    fn new(node: Handle<Node>, message: String, fix: Option<Fix>) -> Self {
        Self { node, message: one_line(message), fix, is_warning: false }
    }
}

/// Whether a scene's root is a thing to be placed in levels, and so the scene is no level itself.
pub fn is_prefab(root: &Node) -> bool {
    root.is_rigid_body()
        || CharacterConfig::describes(root)
        || root.has_script::<Goal>()
        || pieces_of(root).next().is_some()
}

/// Lists the problems of everything below `root`.
pub fn problems(solids: SceneSolids, root: Handle<Node>, clips: &mut ClipCache) -> Vec<Problem> {
    let graph = solids.graph;
    let nodes = || graph.traverse_iter(root).filter(|(_, node)| node.is_globally_enabled());
    let shaped: HashSet<_> = nodes().filter_map(|(_, node)| node.cast::<Collider>()).flat_map(source_meshes).collect();
    let (mut problems, mut bare) = (Vec::new(), HashSet::new());
    if !is_prefab(&graph[root]) && !nodes().any(|(_, node)| node.has_script::<Player>()) {
        problems.push(Problem::new(Handle::NONE, "The scene has no player".to_owned(), Some(Fix::AddPlayer)));
    }
    problems.extend(
        wiring::cancelled_switches(graph, root)
            .into_iter()
            .map(|(node, message)| Problem::new(node, message, Some(Fix::WireOn))),
    );
    let mut omitted = HashSet::new();
    for (handle, node) in nodes().filter(|(_, node)| !node.properties.is_empty()) {
        if let Some(body) = graph.try_get_node(node.parent()).ok().filter(|_| is_outdated(graph, node)) {
            let rest = "the bones of its model have changed since it was imported; import it again";
            problems.push(Problem::new(body.handle(), format!("{}: {rest}", NodeName::of(body)), None));
        }
        // All instances of a model lack the same.
        let file = node.resource().map(|model| model.resource_uuid());
        let news = omissions(node).filter(|omission| omitted.insert((file, *omission)));
        problems.extend(news.map(|omission| Problem {
            is_warning: true,
            ..Problem::new(handle, format!("{} {omission}", NodeName::of(node)), None)
        }));
    }
    for (handle, node) in nodes() {
        let mut report = |(message, fix): (String, Option<Fix>)| {
            problems.push(Problem::new(handle, format!("{}: {message}", label(graph, node)), fix));
        };
        for piece in pieces_of(node) {
            piece.corrected().1.iter().for_each(|own| report((own.to_string(), Some(Fix::CorrectSettings))));
            piece.faults(graph, node).into_iter().for_each(|fault| report((fault, None)));
        }
        wiring::faults(graph, node).into_iter().for_each(|fault| report((fault, Some(Fix::RemoveWires))));
        if let Some(config) = CharacterConfig::read(graph, handle, clips) {
            config.faults.iter().map(|fault| (fault.to_string(), remedy(fault))).for_each(report);
        } else if let Some(collider) = node.cast::<Collider>() {
            collider_problem(graph, collider).into_iter().for_each(report);
        } else if moves_under_a_warp(graph, node) {
            report((
                "physics cannot move a body whose parent is mirrored or unevenly scaled; put the scale on its mesh"
                    .to_owned(),
                None,
            ));
        } else if node.is_mesh() && !shaped.contains(&handle) && is_bare_obstacle(graph, node) {
            let whole = bare_model_of(graph, node, &shaped).unwrap_or(node);
            if bare.insert(whole.handle()) {
                let message = format!("{}: it has no collider, so characters pass through it", NodeName::of(whole));
                problems.push(Problem::new(whole.handle(), message, Some(Fix::AddStaticCollider)));
            }
        }
    }
    problems
}

/// A collider goes by its body's name, as it does in refusals.
fn label(graph: &Graph, node: &Node) -> NodeName {
    let has_body = node.is_collider() && graph.try_get_node(node.parent()).is_ok_and(Node::is_rigid_body);
    if has_body { NodeName::of_body(graph, node.handle()) } else { NodeName::of(node) }
}

fn remedy(fault: &Fault) -> Option<Fix> {
    match fault {
        Fault::NoCollider => Some(Fix::AddCapsule),
        Fault::NotKinematic => Some(Fix::MakeKinematic),
        Fault::MissingScript { needs, .. } => Some(Fix::AddScript(needs)),
        Fault::OutOfRange { .. } => Some(Fix::CorrectSettings),
        &Fault::Contradiction(LOST_PATROL_POINT) => Some(Fix::RemovePatrolPoints),
        _ => None,
    }
}

fn is_bare_obstacle(graph: &Graph, mesh: &Node) -> bool {
    let size = mesh.local_bounding_box().transform(&mesh.global_transform()).half_extents() * 2.0;
    let has_collider =
        |node: &Node| node.is_rigid_body() && node.children().iter().any(|&child| graph[child].is_collider());
    let is_scenery =
        |node: &Node| node.try_get_script::<traceur::Blocks>().is_some_and(|own| !*own.player && !*own.enemies);
    let mut accounts_for_it = |node: &Node| has_collider(node) || CharacterConfig::describes(node) || is_scenery(node);
    size.max() >= SMALLEST_OBSTACLE
        && size.y >= THINNEST_OBSTACLE
        && mesh.global_visibility()
        && graph.find_up(mesh.handle(), &mut accounts_for_it).is_none()
}

/// The model that a mesh is part of, if none of it has a collider. A level then takes one click, not one a mesh.
fn bare_model_of<'a>(graph: &'a Graph, mesh: &Node, shaped: &HashSet<Handle<Node>>) -> Option<&'a Node> {
    let (root, model) = graph.find_up(mesh.handle(), &mut |node| node.is_resource_instance_root())?;
    graph.traverse_iter(root).all(|(part, node)| !node.is_rigid_body() && !shaped.contains(&part)).then_some(model)
}

/// Physics writes such a body back to its node with a wrong turn.
fn moves_under_a_warp(graph: &Graph, node: &Node) -> bool {
    let is_static = |body: &RigidBody| body.body_type() == RigidBodyType::Static && !is_platform(node);
    let is_warped = |parent: &Node| {
        let transform = parent.global_transform();
        let scale = Vec3::from_fn(|axis, _| transform.column(axis).norm());
        transform.determinant() < 0.0 || scale.max() > 1.01 * scale.min()
    };
    node.cast().is_some_and(|body| !is_static(body)) && graph.try_get_node(node.parent()).is_ok_and(is_warped)
}

fn collider_problem(graph: &Graph, collider: &Collider) -> Option<(String, Option<Fix>)> {
    let body = graph.try_get_node(collider.parent()).ok().filter(|body| body.is_rigid_body());
    let Some(body) = body else {
        return Some(("a collider works only as a direct child of a Rigid Body".to_owned(), None));
    };
    let mesh = graph.find(body.handle(), &mut Node::is_mesh).map(|(mesh, _)| mesh);
    if let Some(fit) = collider.try_get_script::<ColliderFit>() {
        let broken = fitted_cuboid(graph, collider.handle(), *fit.mesh).is_none();
        return broken.then(|| ("its Collider Fit script names no mesh".to_owned(), mesh.map(Fix::FitTo)));
    }
    if drawn_box(graph, collider).is_some() {
        return None;
    }
    let is_scaled = |node: &Base| (0..3).any(|axis| (node.global_transform().column(axis).norm() - 1.0).abs() > 0.01);
    let is_mirrored_away = collider.global_transform().determinant() < 0.0
        && (collider.global_position() - collider_frame(graph, collider).translation.vector).norm() > 0.02;
    let only_collider = body.children().iter().filter(|&&child| graph[child].is_collider()).count() == 1;
    let fix = match collider.shape() {
        ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_) => return None,
        ColliderShape::Heightfield(shape) => return terrain_problem(graph, collider, shape.geometry_source.0),
        _ if CharacterConfig::describes(body) => None,
        _ if is_mirrored_away => {
            let fix = mesh.filter(|_| only_collider).map(Fix::TakeShapeOf);
            return Some(("it is mirrored, but its collider did not follow".to_owned(), fix));
        }
        ColliderShape::Cuboid(cuboid) if only_collider => {
            // A cuboid that was resized by hand to match is right, whatever the scale.
            let mesh = mesh.filter(|&mesh| is_scaled(&graph[mesh]) || is_scaled(collider))?;
            let (_, half_size) = fitted_cuboid(graph, collider.handle(), mesh)?;
            let message = "it is scaled, but its collider did not follow".to_owned();
            return ((half_size - cuboid.half_extents).amax() > 0.02).then_some((message, Some(Fix::FitTo(mesh))));
        }
        _ => mesh.filter(|_| only_collider).map(Fix::TakeShapeOf),
    };
    is_scaled(collider).then(|| ("it is scaled, but its collider ignores scale".to_owned(), fix))
}

/// A terrain is drawn from a corner of its first chunk, and its height field is centred on the collider.
fn terrain_problem(graph: &Graph, collider: &Collider, terrain: Handle<Node>) -> Option<(String, Option<Fix>)> {
    let Ok(terrain) = graph.try_get_of_type::<Terrain>(terrain) else {
        return Some(("its height field names no terrain; set its Geometry Source".to_owned(), None));
    };
    let middle = |chunks: std::ops::Range<i32>, size: f32| (chunks.start + chunks.end) as f32 * size / 2.0;
    let size = terrain.chunk_size();
    let middle = Vec3::new(middle(terrain.width_chunks(), size.x), 0.0, middle(terrain.length_chunks(), size.y));
    let middle = terrain.global_transform().transform_point(&middle.into()).coords;
    let gap = (middle - collider_frame(graph, collider).translation.vector).norm();
    let message = format!(
        "it collides {gap:.1} m from where {} is drawn; move the collider to the terrain's middle",
        NodeName::of(&graph[terrain.handle()])
    );
    (gap > 0.02).then_some((message, Some(Fix::AlignWithTerrain(middle))))
}
