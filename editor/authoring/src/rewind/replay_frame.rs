//! All that a viewport shows of one moment of a replay, as plain data.

use super::Replay;
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            surface::{Surface, SurfaceBuilder},
        },
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use std::collections::HashSet;
use traceur::{
    Character, Director, NodeName, Player, Questions,
    internal::{Layer, Mark, Sketch, SkinnedModel, palette, pieces_of, sketch_attempt},
    math::Vec3,
    moves::ProbeRecord,
};

/// For how long after it was made a probe is drawn, in seconds.
const PROBE_SHOWN: f64 = 1.5;

pub struct ReplayFrame {
    pub tick: usize,
    /// The meshes of all that moves, and their bones.
    pub parts: Vec<Part>,
    /// The scene's own nodes that those stand in for.
    pub replaced: Vec<NodeName>,
    pub sketch: Sketch,
    /// Each character, with its feet and with why it does what it does.
    pub characters: Vec<(NodeName, Vec3, String)>,
}

pub struct Part {
    /// Its node in the replay, by which surfaces name their bones.
    pub node: Handle<Node>,
    pub name: String,
    pub transform: Matrix4<f32>,
    /// The inverse of the transform that a bone was bound in.
    pub unbound: Matrix4<f32>,
    /// None for a bone.
    pub surfaces: Vec<Surface>,
}

impl Part {
    fn of(node: &Node, surfaces: Vec<Surface>) -> Self {
        let (transform, unbound) = (node.global_transform(), node.inv_bind_pose_transform());
        Self { node: node.handle(), name: node.name_owned(), transform, unbound, surfaces }
    }
}

fn may_change(node: &Node) -> bool {
    node.has_script::<Character>()
        || node.cast::<RigidBody>().is_some_and(|body| body.body_type() != RigidBodyType::Static)
        || pieces_of(node).next().is_some()
}

impl Replay {
    pub fn replay_frame(&mut self) -> ReplayFrame {
        self.simulation.graph_mut().update_hierarchical_data();
        let graph = self.simulation.graph();
        let figures = Vec::from_iter(graph.linear_iter().filter(|node| node.is_globally_enabled() && may_change(node)));
        let (mut parts, mut seen) = (Vec::new(), HashSet::new());
        figures.iter().for_each(|figure| add_parts(graph, figure, &mut parts, &mut seen));
        let placed = self.originals.iter().cloned();
        let others = figures.iter().filter(|node| !node.has_script::<Character>()).map(|node| NodeName::of(node));
        let mut sketch = Director::sketch(graph);
        for (player, probe) in self.probes() {
            sketch_attempt(&mut sketch, probe, |layer| layer != Layer::Clearance && (player || layer != Layer::Labels));
            let color = if probe.verdict.is_ok() { palette::PASS } else { palette::REFUSED };
            sketch.caption = player.then(|| (probe.sentence(), color)).or(sketch.caption.take());
        }
        let characters = figures.iter().filter_map(|node| {
            let (name, status) = (NodeName::of(node), node.try_get_script::<Character>()?.status());
            let doing = status.action.map_or(String::new(), |action| format!(", in the action {action}"));
            let plain = || {
                format!("{name} has {} health, and moves at {:.1} m/s{doing}.", status.health, status.velocity.norm())
            };
            let why = Questions::of(graph)?.why(node.handle()).unwrap_or_else(plain);
            Some((name, status.position, why))
        });
        let (replaced, characters) = (placed.chain(others).collect(), characters.collect());
        ReplayFrame { tick: self.tick(), parts, replaced, sketch, characters }
    }

    /// Each character's last, if that is recent, with whether it is a player's.
    fn probes(&self) -> Vec<(bool, &ProbeRecord)> {
        let (recording, graph, mut seen) = (&self.recording, self.simulation.graph(), HashSet::new());
        let since = recording.tick_at(recording.times[self.tick()] - PROBE_SHOWN).min(self.tick());
        let marks = recording.ticks[since..self.tick()].iter().flat_map(|tick| &tick.marks).rev();
        let probes = marks.filter_map(|(node, mark)| match mark {
            // A press in the middle of a vault casts nothing, and must not hide that vault.
            Mark::Probed(probe) if !probe.casts.is_empty() && seen.insert(*node) => {
                Some((graph.try_get_node(self.playback().renaming.node(*node)).ok()?.has_script::<Player>(), &**probe))
            }
            _ => None,
        });
        probes.collect()
    }
}

fn add_parts(graph: &Graph, figure: &Node, parts: &mut Vec<Part>, seen: &mut HashSet<Handle<Node>>) {
    if figure.has_script::<Character>() && figure.global_visibility() {
        parts.extend(parts_of_model(graph, figure).into_iter().flatten());
    }
    for (handle, node) in graph.traverse_iter(figure.handle()) {
        let Some(mesh) = node.cast::<Mesh>() else { continue };
        let bones = || mesh.surfaces().iter().flat_map(|surface| surface.bones()).copied();
        // A player who looks through its own eyes hides its body, and holds a weapon that only it should see.
        let is_body = figure.has_script::<Player>() && bones().next().is_some();
        let is_held = || graph.find_up(handle, &mut |above| above.is_camera()).is_some();
        if (is_body || node.global_visibility() && !is_held()) && seen.insert(handle) {
            let bones = bones().filter(|&bone| seen.insert(bone)).filter_map(|bone| graph.try_get_node(bone).ok());
            parts.extend(bones.map(|bone| Part::of(bone, Vec::new())));
            parts.push(Part::of(node, mesh.surfaces().to_vec()));
        }
    }
}

/// Those of a character whose bones are no nodes.
fn parts_of_model(graph: &Graph, character: &Node) -> Option<Vec<Part>> {
    const NO_NODES_GENERATION: u32 = 1 << 31;
    let (model, matrices) = (SkinnedModel::of(character)?, Questions::of(graph)?.matrices(character.handle())?);
    let (index, generation) = (character.handle().index(), character.handle().generation());
    let handle = |number: usize| Handle::new(index, NO_NODES_GENERATION | generation << 16 | number as u32);
    let part = |number, name: &str, transform, surfaces| Part {
        node: handle(number),
        name: name.to_owned(),
        transform,
        unbound: Matrix4::identity(),
        surfaces,
    };
    let bones = matrices.iter().zip(model.bound_bones()).enumerate().map(|(number, (matrix, (name, unbound)))| Part {
        unbound,
        ..part(number, &name, matrix * unbound.try_inverse().unwrap_or_default(), Vec::new())
    });
    let meshes = model.parts.iter().zip(matrices.len()..).map(|(own, number)| {
        let surface = SurfaceBuilder::new(own.data.clone()).with_material(own.material.clone());
        let (transform, surface) = match own.is_skinned {
            true => {
                (character.global_transform(), surface.with_bones(own.matrices.iter().copied().map(handle).collect()))
            }
            false => (matrices[own.matrices[0]], surface),
        };
        part(number, &own.name, transform, vec![surface.build()])
    });
    // A sword that has not been summoned has no size.
    Some(bones.chain(meshes.filter(|mesh| mesh.transform.determinant() != 0.0)).collect())
}
