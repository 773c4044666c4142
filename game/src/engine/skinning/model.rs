//! A character's model as arrays, which all characters of a kind share.

use super::{
    DrawStyle, ModelPart,
    batching::{MergedSurface, batches_of},
};
use crate::{
    engine::{
        clips::ClipCache,
        nodes::{ancestors, local_frame, world_transform},
    },
    math::{Isometry, Vec3, frame_of},
    sim::{
        Fault,
        character::Character,
        clips::{Animator, Pose, Rig, Skeleton},
    },
};
use fyrox::{
    core::{algebra::Matrix4, parking_lot::Mutex, pool::Handle},
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::Mesh,
        node::{Node, NodeTrait},
    },
};
use glam::{Affine3A, Mat4};
use std::{
    fmt,
    sync::{Arc, Once, OnceLock},
};

/// The bones, meshes and clips of a character whose nodes for them have been taken out of the scene.
pub struct SkinnedModel {
    /// A copy of those nodes, from which clips are read, and from which they can be put back.
    source: Mutex<Graph>,
    /// The topmost of them, and the sword, in that copy.
    top: Handle<Node>,
    sword: Handle<Node>,
    root_name: String,
    skeleton: Skeleton,
    pub(crate) bindings: Vec<Binding>,
    /// What is drawn.
    pub parts: Vec<ModelPart>,
    /// The sword's frame in the bone that it hangs from, and whether the model shows it.
    grip: Affine3A,
    shows_sword: bool,
    /// No pose reaches further than this many metres from the middle of the hips.
    pub(crate) reach: f32,
    far: (Once, OnceLock<Vec<MergedSurface>>),
}

/// What takes vertices to the frame of a bone, or with none to that of the body.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Binding {
    bone: Option<usize>,
    /// For the sword it leads to the grip instead.
    transform: Affine3A,
    is_of_sword: bool,
}

impl SkinnedModel {
    /// Reads the nodes from `top` down, which is a child of a character's body. `sword` is among them, or is none.
    pub(crate) fn read(graph: &Graph, top: Handle<Node>, root_name: &str, sword: Handle<Node>) -> Option<Self> {
        let mut source = Graph::new();
        let (top, copies) =
            graph.copy_node(top, &mut source, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {});
        let sword = copies.inner().get(&sword).copied().unwrap_or_default();
        let skeleton = Skeleton::read(&source, source.root(), source.find_by_name(top, root_name)?.0);
        let mut model = Self {
            source: Mutex::default(),
            top,
            sword,
            root_name: root_name.to_owned(),
            skeleton,
            bindings: Vec::new(),
            parts: Vec::new(),
            grip: Affine3A::IDENTITY,
            shows_sword: source.try_get_node(sword).is_ok_and(|sword| sword.visibility()),
            reach: 0.0,
            far: (Once::new(), OnceLock::new()),
        };
        model.read_meshes(&source);
        Some(Self { source: source.into(), ..model })
    }

    /// That of a character's node, unless its bones are nodes.
    pub fn of(node: &Node) -> Option<Arc<Self>> {
        node.try_get_script::<Character>()?.model.clone()?.downcast().ok()
    }

    /// Whether an Animator can pose it.
    pub(crate) fn suits(&self, animator: &Animator) -> bool {
        !*animator.keep_bone_nodes && *animator.pose_bones && *animator.bones.root == self.root_name
    }

    pub(crate) fn read_rig(
        &self,
        animator: &Animator,
        clips: &mut ClipCache,
        faults: &mut Vec<Fault>,
    ) -> Result<Rig, Fault> {
        let source = self.source.lock();
        let mut rig = Rig::read(&source, source.root(), animator, None, clips, faults)?;
        rig.player = Handle::NONE;
        rig.skeleton.bones.iter_mut().for_each(|bone| bone.node = Handle::NONE);
        Ok(rig)
    }

    /// Puts its nodes back below a body, and returns the sword's.
    pub(crate) fn add_nodes(&self, graph: &mut Graph, body: Handle<Node>) -> Handle<Node> {
        let source = self.source.lock();
        let (top, copies) =
            source.copy_node(self.top, graph, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {});
        graph.link_nodes(top, body);
        graph.update_hierarchical_data_for_descendants(top);
        copies.inner().get(&self.sword).copied().unwrap_or_default()
    }

    /// The position, rotation and scale that its topmost node had.
    pub(crate) fn placement(&self) -> (Isometry, Vec3) {
        let top = &self.source.lock()[self.top];
        (local_frame(top), **top.local_transform().scale())
    }

    /// Adds the matrices that take its vertices into the world. `sword_size` runs from 0 to 1, and `bones` is room to work in.
    pub fn add_matrices(
        &self,
        body: &Matrix4<f32>,
        pose: &Pose,
        sword_size: Option<f32>,
        bones: &mut Vec<Affine3A>,
        matrices: &mut Vec<Matrix4<f32>>,
    ) {
        let body = affine(body);
        self.locate(body, if pose.0.len() == self.skeleton.bones.len() { pose } else { &self.skeleton.rest }, bones);
        let size = self.sword_size(sword_size);
        let grip = self.grip * Affine3A::from_scale([size.sqrt(), size.sqrt(), size].into());
        matrices.extend(self.bindings.iter().map(|binding| {
            let bone = binding.bone.map_or(body, |bone| bones[bone]);
            matrix(if binding.is_of_sword { bone * grip } else { bone } * binding.transform)
        }));
    }

    /// For each of those matrices, the name of its bone, and what takes vertices into that bone's frame.
    pub fn bound_bones(&self) -> Vec<(String, Matrix4<f32>)> {
        let source = self.source.lock();
        let name =
            |bone: Option<usize>| source[bone.map_or(self.top, |bone| self.skeleton.bones[bone].node)].name_owned();
        self.bindings.iter().map(|binding| (name(binding.bone), matrix(binding.transform))).collect()
    }

    /// With none, the sword is as the prefab has it.
    pub(crate) fn sword_size(&self, size: Option<f32>) -> f32 {
        size.unwrap_or(f32::from(self.shows_sword))
    }

    /// Its merged and simplified forms, finest first. They are made on another thread, from the first call on.
    pub(crate) fn batches(self: &Arc<Self>) -> Option<&[MergedSurface]> {
        self.far.0.call_once(|| {
            let model = self.clone();
            rayon::spawn(move || _ = model.batches_now());
        });
        self.far.1.get().map(Vec::as_slice)
    }

    /// Waits for those.
    pub fn prepare_for_drawing(&self) {
        self.batches_now();
    }

    fn batches_now(&self) -> &[MergedSurface] {
        self.far.1.get_or_init(|| batches_of(&self.parts, self.bindings.len()))
    }

    fn locate(&self, body: Affine3A, pose: &Pose, bones: &mut Vec<Affine3A>) {
        let mount = body * affine_of(&self.skeleton.mount);
        bones.clear();
        for (bone, frame) in self.skeleton.bones.iter().zip(&pose.0) {
            bones.push(bone.parent.map_or(mount, |parent| bones[parent]) * affine_of(frame));
        }
    }

    fn read_meshes(&mut self, source: &Graph) {
        let mut rest = Vec::new();
        self.locate(Affine3A::IDENTITY, &self.skeleton.rest, &mut rest);
        let above = |node| ancestors(source, &source[node]);
        let bone_above = |node| above(node).find_map(|node| self.skeleton.index_of(node.handle()));
        let rest_of = |bone: Option<usize>| bone.map_or(Affine3A::IDENTITY, |bone| rest[bone]);
        let sword = source.try_get_node(self.sword).ok();
        let hand = sword.and_then(|sword| bone_above(sword.parent()));
        let held_at = sword.map_or(Affine3A::IDENTITY, |sword| affine_of(&frame_of(&world_transform(source, sword))));
        self.grip = rest_of(hand).inverse() * held_at;
        let binding_of = |node: Handle<Node>, before: Matrix4<f32>| {
            let is_of_sword = above(node).any(|node| node.handle() == self.sword);
            let (bone, frame) =
                if is_of_sword { (hand, held_at) } else { (bone_above(node), rest_of(bone_above(node))) };
            let transform = frame.inverse() * affine(&(world_transform(source, &source[node]) * before));
            Binding { bone, transform, is_of_sword }
        };
        let is_shown = |node: &Node| node.is_enabled() && (node.visibility() || node.handle() == self.sword);
        let meshes = source.traverse_iter(self.top).filter(|(node, _)| above(*node).all(is_shown));
        for (node, mesh) in meshes.filter_map(|(node, own)| Some((node, own.cast::<Mesh>()?))) {
            let style = DrawStyle::of(mesh);
            for surface in mesh.surfaces().iter().filter(|surface| surface.data_ref().is_ok()) {
                let skin = surface.bones().iter().map(|&bone| match source.try_get_node(bone) {
                    Ok(own) => binding_of(bone, own.inv_bind_pose_transform()),
                    Err(_) => binding_of(node, Matrix4::identity()),
                });
                let is_skinned = !surface.bones().is_empty();
                let own = Vec::from_iter(skin.chain((!is_skinned).then(|| binding_of(node, Matrix4::identity()))));
                let mut place_of = |binding: &Binding| {
                    self.bindings.iter().position(|known| known == binding).unwrap_or_else(|| {
                        self.bindings.push(*binding);
                        self.bindings.len() - 1
                    })
                };
                self.parts.push(ModelPart {
                    name: mesh.name_owned(),
                    data: surface.data(),
                    material: surface.material().clone(),
                    matrices: own.iter().map(&mut place_of).collect(),
                    is_skinned,
                    style,
                    is_of_sword: own.iter().all(|binding| binding.is_of_sword),
                    unit: libm::cbrtf(own[0].transform.matrix3.determinant().abs()),
                });
            }
            let bounds = mesh.local_bounding_box().transform(&world_transform(source, &source[node]));
            let furthest = bounds.corners().into_iter().map(|corner| corner.norm()).filter(|length| length.is_finite());
            self.reach = furthest.fold(self.reach, f32::max);
        }
        self.reach = rest.iter().map(|bone| 1.25 * bone.translation.length()).fold(self.reach, f32::max);
    }
}

impl fmt::Debug for SkinnedModel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("SkinnedModel")
    }
}

fn affine(transform: &Matrix4<f32>) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols_slice(transform.as_slice()))
}

fn matrix(transform: Affine3A) -> Matrix4<f32> {
    Matrix4::from(Mat4::from(transform).to_cols_array_2d())
}

fn affine_of(frame: &Isometry) -> Affine3A {
    let rotation = glam::Quat::from_array(frame.rotation.coords.into());
    Affine3A::from_rotation_translation(rotation, glam::Vec3::from_array(frame.translation.vector.into()))
}
