//! Puts a model, with Traceur's clips and its own, in the place of a character's present one.

use super::{
    ImportError,
    added_joints::ADDED,
    armature::Armature,
    attachments::{Attachments, MOTION_ROOT, TIP, spans_of},
    bones::{frame_and_scale, nodes_below},
    clip_files::{ClipFile, OwnClip, animations, fill_slot, read_clips},
    creature, parts, props,
    retarget::{Motion, Wearer},
};
use crate::{project::Project, stage, tracks::AnimationBuilder};
use fyrox::{
    core::{Uuid, algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        Scene,
        animation::{Animation, AnimationContainer, AnimationPlayer, AnimationPlayerBuilder},
        base::BaseBuilder,
        graph::Graph,
        node::Node,
        pivot::PivotBuilder,
    },
};
use std::path::Path;
use traceur::{
    Animator, Motor,
    clips::{Pose, Span},
    internal::{CharacterConfig, ClipCache, omissions},
    math::{Isometry, Quat, Vec3, frame_of},
};

const MANNEQUIN: &str = "data/models/mannequin.rgs";

/// What came of dressing a character.
#[derive(Default)]
pub struct SwappedModel {
    /// The names of the clips that came from the designer's files.
    pub clips: Vec<String>,
    /// What the designer should know, as sentences.
    pub notes: Vec<String>,
}

/// Dresses the character at `body`. `chosen` names the bones of some parts. If this fails, the scene is of no further use.
pub fn swap_model(
    project: &Project,
    scene: &mut Scene,
    body: Handle<Node>,
    file: &Path,
    clip_files: &[ClipFile],
    chosen: &[(usize, String)],
) -> Result<SwappedModel, ImportError> {
    let model = project.model(file)?;
    // One that has been resized is dressed at the size that its clips are made for, and then resized again.
    let size = size_of(&scene.graph, body);
    let height = scene.graph[body].try_get_script::<Motor>().map_or(1.8, |motor| *motor.height / size);
    let is_creature = scene.graph[body].try_get_script::<Animator>().is_some_and(|own| *own.is_creature);
    let read = if is_creature { Armature::of_creature } else { Armature::read };
    let armature = read(&model.data_ref().get_scene().graph, file, height, chosen)?;
    let mannequin = project.resource::<Model>(MANNEQUIN)?;
    let source = bound_mannequin(&mannequin.data_ref().get_scene().graph)?;
    let before = Attachments::take_off(&mut scene.graph, body, &source, height);
    let nodes = put_on(scene, body, &model, &armature);
    let graph = &mut scene.graph;
    let config = CharacterConfig::read(graph, body, &mut ClipCache::default())
        .ok_or_else(|| ImportError::unusable(file, "the prefab is no character"))?;
    let faults = || config.faults.last().map_or("the prefab has no Animator".to_owned(), ToString::to_string);
    let rig = config.rig.as_ref().ok_or_else(|| ImportError::unusable(file, faults()))?;
    let bones = nodes.iter().map(|&node| rig.skeleton.index_of(node)).collect();
    let wearer = Wearer { armature: &armature, rig, bones };

    let mannequin = mannequin.data_ref();
    let mut clips: Vec<(String, Motion, Vec<Span>)> = Vec::new();
    for animation in animations(&mannequin.get_scene().graph).filter(|_| !is_creature) {
        let (take, spans) = (source.play(&mannequin.get_scene().graph, animation), spans_of(animation));
        let travel: Vec<_> = take
            .frames
            .iter()
            .map(|frames| frames[source.bones.named("root").unwrap_or(0)].translation.vector)
            .collect();
        clips.push((animation.name().to_owned(), wearer.retarget(&source, &take, &travel, &spans), spans));
    }
    // Loading a file waits for every resource that is in use.
    drop(mannequin);
    let shipped = clips.len();
    for clip_file in clip_files {
        for OwnClip { name, motion, slot } in read_clips(project, clip_file, clip_file.path == file, &wearer)? {
            let names = (0..).map(|number| match number {
                0 => name.clone(),
                1 => format!("own {name}"),
                _ => format!("own {name} {number}"),
            });
            let unused = names.into_iter().find(|name| clips.iter().all(|clip| clip.0 != *name));
            let name = unused.unwrap_or_default();
            if let Some((animator, slot)) = graph[body].try_get_script_mut::<Animator>().zip(slot) {
                fill_slot(animator, slot, &name);
            }
            clips.push((name, motion, Vec::new()));
        }
    }

    if clips.is_empty() {
        return Err(ImportError::unusable(file, "a creature needs clips of its own; name their files after the model"));
    }
    let mut notes =
        if is_creature { creature::cast(&mut graph[body], &wearer, height, &mut clips) } else { Vec::new() };
    // The motion root's scale does not apply to its own travel.
    clips.iter_mut().flat_map(|clip| &mut clip.1.poses).for_each(|pose| pose.0[0].translation.vector *= size);
    before.hand_over(graph, &nodes, &armature, &source);
    // The editor shows the nodes as they are, so they hold the first pose of the idle clip.
    let standing = clips.first().map_or(&rig.skeleton.rest, |clip| &clip.1.poses[0]);
    rig.skeleton.apply(standing, graph);
    let mut container = AnimationContainer::new();
    for (name, motion, spans) in &clips {
        let kept = before.spans.iter().find(|(kept, _)| kept == name).map_or(spans, |(_, spans)| spans);
        container.add(animation(&wearer, standing, name, motion, kept));
    }
    if let Some(player) = graph[rig.player].cast_mut::<AnimationPlayer>() {
        player.set_auto_apply(false);
        player.set_animations(container);
    }
    let motion_root = graph[nodes[0]].parent();
    graph[motion_root].set_scale(Vec3::repeat(size));
    props::fit_blade(graph, body);
    props::fit_guns(graph, body, rig.bulk(height));
    graph.update_hierarchical_data_for_descendants(body);
    let file_name = file.file_name().unwrap_or_default().display();
    notes.extend(omissions(&graph[nodes[0]]).map(|omission| format!("{file_name} {omission}")));
    let added = (0..parts::COUNT)
        .filter(|&part| armature.parts[part].is_some_and(|node| armature.bones.names[node].ends_with(ADDED)));
    let added = Vec::from_iter(added.map(parts::name));
    notes.extend(
        (!added.is_empty())
            .then(|| format!("Its limbs have too few bones, so joints were added for {}", added.join(", "))),
    );
    Ok(SwappedModel { clips: clips.drain(shipped..).map(|clip| clip.0).collect(), notes })
}

/// The scale of a character's present model.
fn size_of(graph: &Graph, body: Handle<Node>) -> f32 {
    let player = graph.find_component::<AnimationPlayer>(body);
    let model = player.and_then(|(player, _)| graph.find_up(player, &mut |node| node.parent() == body));
    model.map(|(_, model)| model.local_transform().scale().y).filter(|size| (0.1..=10.0).contains(size)).unwrap_or(1.0)
}

/// Adds the model below a new motion root and names its bones in the Animator. Returns the armature's nodes.
fn put_on(scene: &mut Scene, body: Handle<Node>, model: &ModelResource, armature: &Armature) -> Vec<Handle<Node>> {
    let instance = model.instantiate(scene);
    let (graph, bones) = (&mut scene.graph, &armature.bones);
    let (mut nodes, _) = nodes_below(graph, instance);
    for index in nodes.len()..bones.names.len() {
        let joint = PivotBuilder::new(BaseBuilder::new().with_name(&bones.names[index])).build(graph).to_base();
        graph.link_nodes(joint, nodes[bones.tree.parent(index).unwrap_or(0)]);
        nodes.push(joint);
    }
    // All that moves to another parent leaves its own first, since a bone may end up below what hung from it.
    let is_rehung = |index: &usize| armature.joined.parent(*index) != bones.tree.parent(*index);
    (0..nodes.len()).filter(is_rehung).for_each(|index| graph.link_nodes(nodes[index], instance));
    for (index, &node) in nodes.iter().enumerate().skip(1) {
        let mut local = bones.locals[index];
        if let Some(parent) = armature.joined.parent(index).filter(|_| is_rehung(&index)) {
            local = bones.world[parent].try_inverse().unwrap_or_default() * bones.world[index];
            graph.link_nodes(node, nodes[parent]);
        }
        set_plainly(&mut graph[node], &local);
        if !graph[node].is_mesh() {
            continue;
        }
        // A mesh counts as a bone only if something hangs from it.
        if armature.parts.contains(&Some(index)) && graph[node].children().is_empty() {
            let tip =
                PivotBuilder::new(BaseBuilder::new().with_name(format!("{}{TIP}", bones.names[index]))).build(graph);
            graph.link_nodes(tip, node);
        }
    }
    props::choose(graph, armature, &nodes);
    let (frame, scale) = armature.mount;
    graph[instance]
        .local_transform_mut()
        .set_position(frame.translation.vector)
        .set_rotation(frame.rotation)
        .set_scale(Vec3::repeat(scale));
    let root =
        PivotBuilder::new(stage::base(MOTION_ROOT, Vec3::zeros(), Quat::identity())).build(graph).to_base::<Node>();
    graph.link_nodes(root, body);
    graph.link_nodes(instance, root);
    if graph.find_component::<AnimationPlayer>(instance).is_none() {
        let player = AnimationPlayerBuilder::new(BaseBuilder::new().with_name("Clips")).build(graph);
        graph.link_nodes(player, root);
    }
    if let Some(animator) = graph[body].try_get_script_mut::<Animator>() {
        *animator.bones.root = MOTION_ROOT.to_owned();
        for (setting, node) in parts::settings(&mut animator.bones).into_iter().zip(armature.parts) {
            **setting = node.map_or(String::new(), |node| bones.names[node].clone());
        }
    }
    graph.update_hierarchical_data_for_descendants(body);
    nodes
}

/// FBX adds pivots and extra rotations, which a pose has no place for. What is right already is left
/// unmarked, so that it still follows the model file.
fn set_plainly(node: &mut Node, transform: &Matrix4<f32>) {
    let ((frame, scale), local) = (frame_and_scale(transform), node.local_transform());
    let is_right = (frame.translation.vector - **local.position()).norm() <= 1e-5
        && frame.rotation.angle_to(local.rotation()) <= 2e-3
        && (scale - **local.scale()).norm() <= 1e-3 * scale.norm();
    if !is_right {
        let plain = node.local_transform_mut();
        plain.set_pre_rotation(Quat::identity()).set_post_rotation(Quat::identity());
        plain.set_rotation_offset(Vec3::zeros()).set_rotation_pivot(Vec3::zeros());
        plain.set_scaling_offset(Vec3::zeros()).set_scaling_pivot(Vec3::zeros());
        plain.set_position(frame.translation.vector).set_rotation(frame.rotation).set_scale(scale);
    }
}

/// The mannequin's nodes hold a pose of its idle clip, but it is bound with no bone turned.
fn bound_mannequin(graph: &Graph) -> Result<Armature, ImportError> {
    let mut armature = Armature::read(graph, Path::new(MANNEQUIN), 1.8, &[])?;
    armature.mount = (Isometry::identity(), 1.0);
    for (name, rest) in armature.bones.names.iter().zip(&mut armature.rest) {
        let unbind =
            graph.find_by_name_from_root(name).and_then(|(_, node)| node.inv_bind_pose_transform().try_inverse());
        *rest = unbind.map_or(*rest, |bound| frame_of(&bound));
    }
    Ok(armature)
}

/// Only the bones that leave the standing pose get a track.
fn animation(wearer: &Wearer, standing: &Pose, name: &str, motion: &Motion, spans: &[Span]) -> Animation {
    let skeleton = &wearer.rig.skeleton;
    let mut builder = AnimationBuilder::new(name, motion.length, &|_| Uuid::new_v4());
    let samples: Vec<Vec<_>> = motion.poses.iter().map(|pose| skeleton.transforms(pose).collect()).collect();
    for (bone, rest) in standing.0.iter().enumerate() {
        let (node, frames) = (skeleton.node(bone), || motion.poses.iter().map(|pose| pose.0[bone]));
        if frames().any(|frame| frame.rotation.angle_to(&rest.rotation) > 2e-3) {
            let unflipped = frames().scan(rest.rotation.coords, |last, frame| {
                *last = frame.rotation.coords * last.dot(&frame.rotation.coords).signum();
                Some((*last).into())
            });
            builder.rotations(node, &unflipped.collect::<Vec<_>>());
        }
        if frames().any(|frame| (frame.translation.vector - rest.translation.vector).norm() > 5e-4) {
            let positions: Vec<_> = samples.iter().map(|sample| sample[bone].1.into()).collect();
            builder.positions(node, &positions, skeleton.unit(bone));
        }
    }
    builder.finish(spans)
}
