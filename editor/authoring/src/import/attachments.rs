//! What outlasts a character's model: its clips' spans, and whatever was hung on its bones.

use super::{
    added_joints::ADDED,
    armature::Armature,
    bones::frame_and_scale,
    parts::{self, COUNT, HAND},
};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{
        animation::{Animation, AnimationPlayer},
        graph::Graph,
        node::Node,
    },
};
use std::path::Path;
use traceur::{Animator, Melee, clips::Span, internal::spans_of_signals};

/// The node above an imported model, which carries root motion.
pub(super) const MOTION_ROOT: &str = "Motion root";

#[derive(Default)]
pub struct Attachments {
    pub spans: Vec<(String, Vec<Span>)>,
    attachments: Vec<Attachment>,
}

struct Attachment {
    node: Handle<Node>,
    /// The name of the bone that it hung from.
    bone: String,
    /// The nearest part above it, and where it would be in the frame of the mannequin's bone for that.
    seat: Option<(usize, Matrix4<f32>)>,
}

impl Attachments {
    /// Removes the model of the character at `body`.
    pub fn take_off(graph: &mut Graph, body: Handle<Node>, mannequin: &Armature, height: f32) -> Self {
        let mut kept = Self::default();
        let Some((player, clips)) = graph.find_component::<AnimationPlayer>(body) else { return kept };
        kept.spans = clips.animations().iter().map(|clip| (clip.name().to_owned(), spans_of(clip))).collect();
        let Some((model, node)) = graph.find_up(player, &mut |node| node.parent() == body) else { return kept };
        if node.name() == MOTION_ROOT {
            let skin = node.children().first().and_then(|&instance| graph[instance].resource());
            let worn = skin.as_ref().and_then(|skin| worn_armature(skin, &graph[body], height));
            let is_worn = |node: &Node| node.resource() == skin || node.name().ends_with(ADDED);
            let is_attached =
                |node: &&Node| !is_worn(node) && is_worn(&graph[node.parent()]) && node.handle() != player;
            let attached = graph.traverse_iter(model).skip(1).map(|(_, node)| node).filter(is_attached);
            let attachments = attached.filter(|node| !node.name().ends_with(TIP)).map(|node| {
                let bone = graph[node.parent()].name_owned();
                let seat = worn.as_ref().and_then(|worn| seat_of(node, &bone, worn, mannequin));
                Attachment { node: node.handle(), bone, seat }
            });
            kept.attachments = attachments.collect();
        } else if let Some(melee) = graph[body].try_get_script::<Melee>()
            && let Some((node, socket)) = graph.find_by_name(model, &melee.socket)
        {
            let seat = Some((HAND[1], socket.local_transform().matrix()));
            kept.attachments.push(Attachment { node, bone: String::new(), seat });
        }
        kept.attachments.iter().for_each(|attachment| graph.link_nodes(attachment.node, body));
        graph.remove_node(model);
        kept
    }

    /// Hangs the attachments on a new model, whose armature has these nodes.
    pub fn hand_over(&self, graph: &mut Graph, nodes: &[Handle<Node>], armature: &Armature, mannequin: &Armature) {
        let (world, frames) = (armature.rest_transforms(), part_frames(armature, mannequin));
        for Attachment { node, bone, seat } in &self.attachments {
            let namesake = armature.bones.named(bone).filter(|_| !bone.is_empty());
            let place = seat.map(|(part, seat)| (armature.parts[part].unwrap_or(0), frames[part] * seat));
            let local = graph[*node].local_transform().matrix();
            // On a bone that has not changed much, it stays exactly as the designer left it.
            let fits = |&bone: &usize| place.is_none_or(|(_, place)| is_near(&(world[bone] * local), &place));
            let parent = match (namesake.filter(fits), place) {
                (None, Some((bone, place))) => {
                    let (frame, scale) = frame_and_scale(&(world[bone].try_inverse().unwrap_or_default() * place));
                    let local = graph[*node].local_transform_mut();
                    local.set_position(frame.translation.vector).set_rotation(frame.rotation).set_scale(scale);
                    bone
                }
                (bone, _) => bone.unwrap_or(0),
            };
            graph.link_nodes(*node, nodes[parent]);
        }
    }
}

/// The end of the name of a node that only makes a mesh count as a bone.
pub const TIP: &str = " (tip)";

pub fn spans_of(animation: &Animation) -> Vec<Span> {
    spans_of_signals(animation.signals(), animation.time_slice().start, animation.length().max(0.0))
}

fn worn_armature(model: &ModelResource, body: &Node, height: f32) -> Option<Armature> {
    let mut animator = body.try_get_script::<Animator>()?.clone();
    let chosen: Vec<_> =
        parts::settings(&mut animator.bones).map(|name| (**name).clone()).into_iter().enumerate().collect();
    Armature::read(&model.data_ref().as_loaded_ref()?.get_scene().graph, Path::new(""), height, &chosen).ok()
}

fn seat_of(node: &Node, bone: &str, worn: &Armature, mannequin: &Armature) -> Option<(usize, Matrix4<f32>)> {
    let bone = worn.bones.named(bone)?;
    let part = worn.joined.upward(bone).find_map(|above| worn.parts.iter().position(|&part| part == Some(above)))?;
    let place = worn.rest_transforms()[bone] * node.local_transform().matrix();
    Some((part, part_frames(worn, mannequin)[part].try_inverse()? * place))
}

/// Where the mannequin's bone for each part would be, if it stood as the armature does.
fn part_frames(armature: &Armature, mannequin: &Armature) -> [Matrix4<f32>; COUNT] {
    let alignments = armature.alignments(mannequin);
    std::array::from_fn(|part| {
        alignments[part].inverse().to_homogeneous().append_translation(&armature.position(&armature.rest, part))
    })
}

fn is_near(one: &Matrix4<f32>, other: &Matrix4<f32>) -> bool {
    let turn_and_size = |transform: &Matrix4<f32>| transform.fixed_view::<3, 3>(0, 0).into_owned();
    (one.column(3) - other.column(3)).norm() < 0.05
        && (turn_and_size(one) - turn_and_size(other)).norm() < 0.15 * turn_and_size(other).norm()
}
