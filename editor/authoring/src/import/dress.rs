//! Puts a model, with Traceur's clips and its own, in the place of a character's present one.

use super::{
    ImportError,
    armature::Armature,
    own_clips,
    parts::{self, HAND},
    retarget::{Motion, Wearer},
};
use crate::{project::Project, stage, tracks::AnimationBuilder};
use fyrox::{
    core::{Uuid, pool::Handle},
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
use std::path::{Path, PathBuf};
use traceur::{
    Animator, Melee, Motor,
    internal::{
        Blueprint, ClipCache, Pose, Span,
        math::{Frame, Quat, Vec3, frame_of},
        spans_of_signals,
    },
};

const MANNEQUIN: &str = "data/models/mannequin.rgs";
/// The node above an imported model, which carries root motion.
pub(super) const MOTION_ROOT: &str = "Motion root";

/// Dresses the character at `body`, and returns the names of the clips that came from `clip_files`.
/// `chosen` names the bones of some parts. If this fails, the scene is of no further use.
pub fn dress(
    project: &Project,
    scene: &mut Scene,
    body: Handle<Node>,
    file: &Path,
    clip_files: &[PathBuf],
    chosen: &[(usize, String)],
) -> Result<Vec<String>, ImportError> {
    let model = project.model(file)?;
    let height = scene.graph[body].try_get_script::<Motor>().map_or(1.8, |motor| *motor.height);
    let armature = Armature::read(&model.data_ref().get_scene().graph, file, height, chosen)?;
    let before = Outfit::take_off(&mut scene.graph, body);
    let root = put_on(scene, body, &model, &armature);
    let graph = &mut scene.graph;
    let blueprint = Blueprint::read(graph, body, &mut ClipCache::default())
        .ok_or_else(|| ImportError::unusable(file, "the prefab is no character"))?;
    let faults = || blueprint.faults.last().map_or("the prefab has no Animator".to_owned(), ToString::to_string);
    let rig = blueprint.rig.as_ref().ok_or_else(|| ImportError::unusable(file, faults()))?;
    let instance = graph[root].children()[0];
    let bone = |name: &String| rig.skeleton.index_of(graph.find_by_name(instance, name)?.0);
    let wearer = Wearer { armature: &armature, rig, bones: armature.names.iter().map(bone).collect() };

    let mannequin = project.resource::<Model>(MANNEQUIN)?;
    let mannequin = mannequin.data_ref();
    let source = bound_mannequin(&mannequin.get_scene().graph)?;
    let mut clips: Vec<(String, Motion, Vec<Span>)> = Vec::new();
    for animation in animations(&mannequin.get_scene().graph) {
        let (take, spans) = (source.play(&mannequin.get_scene().graph, animation), spans_of(animation));
        let travel: Vec<_> =
            take.frames.iter().map(|frames| frames[source.index_of("root").unwrap_or(0)].translation.vector).collect();
        clips.push((animation.name().to_owned(), wearer.retarget(&source, &take, &travel, &spans), spans));
    }
    // Loading a file waits for every resource that is in use.
    drop(mannequin);
    let shipped = clips.len();
    for path in clip_files {
        for (name, motion) in read_clips(project, path, path == file, &wearer)? {
            let names = (0..).map(|number| match number {
                0 => name.clone(),
                1 => format!("own {name}"),
                _ => format!("own {name} {number}"),
            });
            let unused = names.into_iter().find(|name| clips.iter().all(|clip| clip.0 != *name));
            clips.push((unused.unwrap_or_default(), motion, Vec::new()));
        }
    }

    before.hand_over(graph, &wearer, &source, instance);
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
    graph.update_hierarchical_data_for_descendants(body);
    Ok(clips.drain(shipped..).map(|clip| clip.0).collect())
}

/// What outlasts a character's model: its clips' spans, and whatever was hung on its bones.
struct Outfit {
    spans: Vec<(String, Vec<Span>)>,
    /// Nodes, each with the name of the bone that it hung from.
    attachments: Vec<(Handle<Node>, String)>,
    /// The sword's socket, if the model was the mannequin.
    socket: Option<Handle<Node>>,
}

impl Outfit {
    fn take_off(graph: &mut Graph, body: Handle<Node>) -> Self {
        let mut outfit = Self { spans: Vec::new(), attachments: Vec::new(), socket: None };
        let Some((player, clips)) = graph.find_component::<AnimationPlayer>(body) else { return outfit };
        outfit.spans = clips.animations().iter().map(|clip| (clip.name().to_owned(), spans_of(clip))).collect();
        let Some((model, node)) = graph.find_up(player, &mut |node| node.parent() == body) else { return outfit };
        if node.name() == MOTION_ROOT {
            let skin = node.children().first().and_then(|&instance| graph[instance].resource());
            let is_attached = |node: &Node| {
                node.resource() != skin && graph[node.parent()].resource() == skin && node.handle() != player
            };
            let attached = graph.traverse_iter(model).filter(|(handle, node)| *handle != model && is_attached(node));
            outfit.attachments = attached.map(|(handle, node)| (handle, graph[node.parent()].name_owned())).collect();
        } else if let Some(melee) = graph[body].try_get_script::<Melee>() {
            outfit.socket = graph.find_by_name(model, &melee.socket).map(|(socket, _)| socket);
        }
        for node in outfit.attachments.iter().map(|attachment| attachment.0).chain(outfit.socket) {
            graph.link_nodes(node, body);
        }
        graph.remove_node(model);
        outfit
    }

    fn hand_over(&self, graph: &mut Graph, wearer: &Wearer, mannequin: &Armature, instance: Handle<Node>) {
        for (node, bone) in &self.attachments {
            graph.link_nodes(*node, graph.find_by_name(instance, bone).map_or(instance, |(bone, _)| bone));
        }
        let Some((socket, hand)) = self.socket.zip(wearer.bone(HAND[1])) else { return };
        let hand_node = wearer.rig.skeleton.node(hand);
        let scale = graph[hand_node].global_transform().column(0).norm();
        let turn = wearer.at_rest().frame(hand).rotation.inverse() * wearer.alignments(mannequin)[HAND[1]].inverse();
        let local = graph[socket].local_transform_mut();
        let (position, rotation) = (turn * **local.position() / scale, turn * **local.rotation());
        local.set_position(position).set_rotation(rotation).set_scale(Vec3::repeat(1.0 / scale));
        graph.link_nodes(socket, hand_node);
    }
}

/// Adds the model below a new motion root, which it returns, and names its bones in the Animator.
fn put_on(scene: &mut Scene, body: Handle<Node>, model: &ModelResource, armature: &Armature) -> Handle<Node> {
    let instance = model.instantiate(scene);
    let graph = &mut scene.graph;
    for node in graph.traverse_handle_iter(instance).collect::<Vec<_>>() {
        // FBX adds pivots and extra rotations, which a pose has no place for.
        let local = graph[node].local_transform();
        let frame = frame_of(&local.matrix());
        if (frame.translation.vector - **local.position()).norm() > 1e-5
            || frame.rotation.angle_to(local.rotation()) > 2e-3
        {
            let (scale, plain) = (**local.scale(), graph[node].local_transform_mut());
            plain.set_pre_rotation(Quat::identity()).set_post_rotation(Quat::identity());
            plain.set_rotation_offset(Vec3::zeros()).set_rotation_pivot(Vec3::zeros());
            plain.set_scaling_offset(Vec3::zeros()).set_scaling_pivot(Vec3::zeros());
            plain.set_position(frame.translation.vector).set_rotation(frame.rotation).set_scale(scale);
        }
        if graph[node].is_mesh() && armature.index_of(graph[node].name()).is_some_and(|index| armature.is_held(index)) {
            graph[node].set_visibility(false);
        }
    }
    let (frame, scale) = armature.mount;
    graph[instance]
        .local_transform_mut()
        .set_position(frame.translation.vector)
        .set_rotation(frame.rotation)
        .set_scale(Vec3::repeat(scale));
    let root = PivotBuilder::new(stage::base(MOTION_ROOT, Vec3::zeros(), Quat::identity())).build(graph).to_base();
    graph.link_nodes(root, body);
    graph.link_nodes(instance, root);
    if graph.find_component::<AnimationPlayer>(instance).is_none() {
        let player = AnimationPlayerBuilder::new(BaseBuilder::new().with_name("Clips")).build(graph);
        graph.link_nodes(player, root);
    }
    if let Some(animator) = graph[body].try_get_script_mut::<Animator>() {
        *animator.bones.root = MOTION_ROOT.to_owned();
        for (setting, node) in parts::settings(&mut animator.bones).into_iter().zip(armature.parts) {
            **setting = node.map_or(String::new(), |node| armature.names[node].clone());
        }
    }
    graph.update_hierarchical_data_for_descendants(body);
    root
}

/// The mannequin's nodes hold a pose of its idle clip, but it is bound with no bone turned.
fn bound_mannequin(graph: &Graph) -> Result<Armature, ImportError> {
    let mut armature = Armature::read(graph, Path::new(MANNEQUIN), 1.8, &[])?;
    armature.mount = (Frame::identity(), 1.0);
    for (name, rest) in armature.names.iter().zip(&mut armature.rest) {
        let unbind =
            graph.find_by_name_from_root(name).and_then(|(_, node)| node.inv_bind_pose_transform().try_inverse());
        *rest = unbind.map_or(*rest, |bound| frame_of(&bound));
    }
    Ok(armature)
}

fn animations(graph: &Graph) -> impl Iterator<Item = &Animation> {
    graph.linear_iter().filter_map(|node| node.cast::<AnimationPlayer>()).flat_map(|player| player.animations().iter())
}

fn spans_of(animation: &Animation) -> Vec<Span> {
    spans_of_signals(animation.signals(), animation.time_slice().start, animation.length().max(0.0))
}

fn read_clips(
    project: &Project,
    file: &Path,
    is_model: bool,
    wearer: &Wearer,
) -> Result<Vec<(String, Motion)>, ImportError> {
    let model = project.model(file)?;
    let (model, own) = (model.data_ref(), wearer.armature);
    let graph = &model.get_scene().graph;
    let is_own_skeleton = is_model || own.has_legs_of(graph);
    let other = if is_own_skeleton { None } else { Some(Armature::read(graph, file, 1.8, &[])?) };
    let clips = animations(graph).map(|animation| {
        let source = other.as_ref().unwrap_or(own);
        let take = source.play(graph, animation);
        let travel = own_clips::travel(source, &take);
        let mut motion =
            if is_own_skeleton { wearer.adopt(&take, &travel) } else { wearer.retarget(source, &take, &travel, &[]) };
        wearer.make_stride(&mut motion);
        // The engine gives the one clip of an FBX file no name of its own.
        let is_unnamed =
            animation.name().is_empty() || file.extension().is_some_and(|end| end.eq_ignore_ascii_case("fbx"));
        (
            if is_unnamed {
                file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
            } else {
                animation.name().to_owned()
            },
            motion,
        )
    });
    let clips: Vec<_> = clips.collect();
    if clips.is_empty() && !is_model {
        return Err(ImportError::unusable(file, "it holds no clip"));
    }
    Ok(clips)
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
