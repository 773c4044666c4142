//! A humanoid in a model file: which nodes are its parts, how it stands, and where a clip puts them.

use super::{
    ImportError,
    added_joints::{ADDED, AddedJoints},
    bone_mapping,
    bones::{Bones, frame_and_scale},
    clip_files::animations,
    creature_shape, names,
    parts::{self, CHEST, COUNT, FOOT, FOREARM, HAND, HEAD, HIPS, Parts, SHIN, THIGH, UPPER_ARM},
    rest_pose,
    stance::close_legs,
    tree::Tree,
};
use fyrox::{
    core::algebra::{Matrix4, Rotation3},
    generic_animation::value::{TrackValue, ValueBinding},
    graph::SceneGraph,
    scene::{animation::Animation, graph::Graph, node::Node, transform::Transform},
};
use std::path::Path;
use traceur::{
    internal::{Format, LONGEST_CLIP},
    math::{Isometry, Quat, Vec3, flat, is_finite},
};

const MOST_NODES: u32 = 2000;
const SAMPLES_PER_SECOND: f32 = 60.0;
/// A rest pose leans by less than this, in radians. A model that leans more was not built square to its axes.
const MOST_LEAN: f32 = 0.45;

pub struct Armature {
    pub bones: Bones,
    pub parts: Parts,
    /// The file's tree, with each loose piece of the body hung where it belongs.
    pub joined: Tree,
    /// The first two joints of each finger of each hand.
    pub fingers: [Vec<usize>; 2],
    pub added: AddedJoints,
    /// What stands the model upright at the origin, facing +Z, at the height that was asked for.
    pub mount: (Isometry, f32),
    /// Each node's frame at rest, once mounted.
    pub rest: Vec<Isometry>,
}

/// A clip as the frames of every node of an armature, evenly spaced in time.
pub struct Take {
    pub length: f32,
    pub frames: Vec<Vec<Isometry>>,
}

impl Armature {
    /// `chosen` names the bones of some parts, in place of what would be recognised.
    pub fn read(graph: &Graph, file: &Path, height: f32, chosen: &[(usize, String)]) -> Result<Self, ImportError> {
        let armature = Self::as_it_lies(graph, file, chosen)?;
        chosen.is_empty().then(|| armature.require_upright(file)).transpose()?;
        armature.stood_up(file, height)
    }

    /// One that is no humanoid. Of the parts it has only hips and a head.
    pub fn of_creature(
        graph: &Graph,
        file: &Path,
        height: f32,
        chosen: &[(usize, String)],
    ) -> Result<Self, ImportError> {
        let bones = read_bones(graph, file)?;
        let (parts, mount) = creature_shape::measure(&bones, file, height, chosen)?;
        let (joined, fingers, added) = (bones.tree.clone(), Default::default(), Default::default());
        let mut armature = Self { joined, bones, parts, added, fingers, mount, rest: Vec::new() };
        armature.rest = armature.mounted(armature.bones.locals.iter().copied());
        Ok(armature)
    }

    /// The body that a file of clips was made for. With no skin, nothing in the file need hold its rest pose.
    pub fn of_clips(graph: &Graph, file: &Path) -> Result<Self, ImportError> {
        let mut armature = Self::as_it_lies(graph, file, &[])?;
        if armature.bones.skin.is_empty() {
            let takes = Vec::from_iter(animations(graph).map(|animation| armature.play(graph, animation)));
            let frames = Vec::from_iter(takes.iter().flat_map(|take| take.frames.iter().map(Vec::as_slice)));
            rest_pose::restore(&mut armature.bones, &armature.parts, &frames, Format::of(file) == Some(Format::Bvh));
        }
        armature.require_upright(file)?;
        armature.stood_up(file, 1.8)
    }

    fn as_it_lies(graph: &Graph, file: &Path, chosen: &[(usize, String)]) -> Result<Self, ImportError> {
        let mut bones = read_bones(graph, file)?;
        let (parts, added) = find_parts(&mut bones, file, chosen)?;
        let mut joined = join(&bones, &parts, &added);
        added.rehang(&mut joined, &parts);
        // Any other file with no skin may be saved in the middle of a clip.
        if added.stiff_limbs.is_empty() && (!bones.skin.is_empty() || Format::of(file) == Some(Format::Bvh)) {
            close_legs(&mut bones, &parts, &joined);
        }
        let (fingers, mount, rest) = (Default::default(), (Isometry::identity(), 1.0), Vec::new());
        let mut armature = Self { joined, bones, parts, added, fingers, mount, rest };
        armature.fingers = HAND.map(|hand| armature.fingers_of(armature.parts[hand]));
        Ok(armature)
    }

    fn require_upright(&self, file: &Path) -> Result<(), ImportError> {
        let refusal = |degrees| Err(ImportError::NotUpright { file: file.display().to_string(), degrees });
        bone_mapping::stoop(&self.bones, &self.parts).map_or(Ok(()), refusal)
    }

    fn stood_up(mut self, file: &Path, height: f32) -> Result<Self, ImportError> {
        self.stand_up(height)
            .ok_or_else(|| ImportError::unusable(file, "its bones all lie in one place or one line"))?;
        Ok(self)
    }

    /// The frame of a part that every humanoid has.
    pub fn at(&self, frames: &[Isometry], part: usize) -> Isometry {
        frames[self.parts[part].unwrap_or(0)]
    }

    pub fn position(&self, frames: &[Isometry], part: usize) -> Vec3 {
        self.at(frames, part).translation.vector
    }

    /// The length of a chain of parts.
    pub fn length(&self, chain: [usize; 3]) -> f32 {
        chain
            .windows(2)
            .map(|pair| (self.position(&self.rest, pair[1]) - self.position(&self.rest, pair[0])).norm())
            .sum()
    }

    /// For each part, the turn that brings this rest pose into the source's. A trunk and
    /// feet stand alike in any rest pose; arms and legs are swung to point the same way.
    pub fn alignments(&self, source: &Armature) -> [Quat; COUNT] {
        let mut alignments = [Quat::identity(); COUNT];
        for side in 0..2 {
            for chain in [[UPPER_ARM, FOREARM, HAND], [THIGH, SHIN, FOOT]].map(|chain| chain.map(|parts| parts[side])) {
                let mut turn = Quat::identity();
                for pair in chain.windows(2) {
                    let [own, other] = [self, source]
                        .map(|body| body.position(&body.rest, pair[1]) - body.position(&body.rest, pair[0]));
                    turn = Quat::rotation_between(&(turn * own), &other).unwrap_or_default() * turn;
                    alignments[pair[0]] = turn;
                }
            }
            alignments[HAND[side]] = alignments[FOREARM[side]];
        }
        alignments
    }

    /// Whether another file's skeleton has leg bones of the same names, lengths and axes.
    pub fn has_legs_of(&self, graph: &Graph) -> bool {
        let is_in_file = |&bone: &usize| !self.bones.names[bone].ends_with(ADDED);
        let below_knee =
            Vec::from_iter([SHIN[0], FOOT[0]].into_iter().filter_map(|part| self.parts[part]).filter(is_in_file));
        let stiff = self.added.stiff_limbs.iter().map(|(bone, _)| *bone);
        below_knee.into_iter().chain(stiff).all(|bone| {
            let offset = **self.bones.saved[bone].position();
            let mut namesakes = graph.linear_iter().filter(|other| self.bones.named(other.name()) == Some(bone));
            namesakes.any(|other| (**other.local_transform().position() - offset).norm() <= 0.03 * offset.norm())
        })
    }

    /// Plays an animation of `graph`, whose nodes need only have the same names as these.
    pub fn play(&self, graph: &Graph, animation: &Animation) -> Take {
        let length = Some(animation.length())
            .filter(|length| length.is_finite())
            .unwrap_or(0.0)
            .clamp(1.0 / SAMPLES_PER_SECOND, LONGEST_CLIP);
        let intervals = (length * SAMPLES_PER_SECOND).round() as usize;
        let data = animation.tracks_data().data_ref();
        let own = |node: &Node| {
            self.bones.names.iter().position(|name| name == node.name()).or_else(|| self.bones.named(node.name()))
        };
        let target = |id| own(graph.try_get_node(animation.track_bindings().get(&id)?.target()).ok()?);
        let tracks: Vec<_> = data.tracks().iter().filter_map(|track| Some((target(track.id())?, track))).collect();
        let mut locals = self.bones.saved.clone();
        // A bone that has no track stays as the clip's file has it, which may be in a pose.
        let is_below_hips = |&(_, bone): &(&Node, usize)| {
            self.bones.tree.upward(bone).skip(1).any(|above| Some(above) == self.parts[HIPS])
        };
        for (node, bone) in graph.linear_iter().filter_map(|node| Some((node, own(node)?))).filter(is_below_hips) {
            locals[bone].set_rotation(**node.local_transform().rotation());
        }
        let frames = (0..=intervals).map(|index| {
            let time = animation.time_slice().start + length * index as f32 / intervals as f32;
            for (node, track) in &tracks {
                match (track.value_binding(), track.data_container().fetch(time)) {
                    (ValueBinding::Position, Some(TrackValue::Vector3(position))) if is_finite(position) => {
                        _ = locals[*node].set_position(position)
                    }
                    (ValueBinding::Rotation, Some(TrackValue::UnitQuaternion(rotation))) if rotation.w.is_finite() => {
                        _ = locals[*node].set_rotation(Quat::new_normalize(*rotation))
                    }
                    _ => {}
                }
            }
            self.mounted(locals.iter().map(Transform::matrix))
        });
        Take { length, frames: frames.collect() }
    }

    /// Whether a node hangs from a hand, as the weapons that come with a model do.
    pub fn is_held(&self, node: usize) -> bool {
        self.joined.upward(node).skip(1).any(|above| HAND.iter().any(|&hand| self.parts[hand] == Some(above)))
    }

    /// Like [`Self::rest`], with each node's scale.
    pub fn rest_transforms(&self) -> Vec<Matrix4<f32>> {
        self.bones.placed(self.bones.locals.iter().copied(), self.mount_transform())
    }

    fn mount_transform(&self) -> Matrix4<f32> {
        self.mount.0.to_homogeneous() * Matrix4::new_scaling(self.mount.1)
    }

    fn mounted(&self, locals: impl Iterator<Item = Matrix4<f32>>) -> Vec<Isometry> {
        self.bones.placed(locals, self.mount_transform()).iter().map(|world| frame_and_scale(world).0).collect()
    }

    fn fingers_of(&self, hand: Option<usize>) -> Vec<usize> {
        let bones = &self.bones;
        let is_finger = |&node: &usize| names::is_finger(bones.marks[node].as_ref().unwrap_or(&bones.names[node]));
        let is_near = |&node: &usize| {
            let above = self.joined.upward(node);
            above.clone().any(|above| Some(above) == hand) && above.filter(is_finger).count() <= 2
        };
        (0..bones.names.len()).filter(is_finger).filter(is_near).collect()
    }

    fn stand_up(&mut self, height: f32) -> Option<()> {
        let bones = &self.bones;
        let at = |part: usize| bones.position(self.parts[part].unwrap_or(0));
        let feet = (at(FOOT[0]) + at(FOOT[1])) / 2.0;
        let rise = at(HEAD) - feet;
        let up = self.up(rise)?;
        let across = at(THIGH[0]) - at(THIGH[1]);
        let left = (across - up * across.dot(&up)).try_normalize(1e-9)?;
        let rotation =
            Quat::from_rotation_matrix(&Rotation3::from_basis_unchecked(&[left, up, left.cross(&up)])).inverse();

        let body = bones.skin.points(&bones.world).filter(|point| !self.is_held(point.mesh));
        let heights = body.map(|point| point.position.dot(&up)).filter(|height| height.is_finite());
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), height| (low.min(height), high.max(height)));
        // A file of clips has no skin, and so is measured by its bones.
        let (stature, ankles) = (rise.dot(&up), feet.dot(&up));
        let (low, high) = if high > low + stature {
            (low, high)
        } else {
            (ankles - rest_pose::ANKLE_HEIGHT * stature, ankles + 1.14 * stature)
        };
        let scale = Some(height / (high - low)).filter(|scale| scale.is_finite() && *scale > 0.0)?;
        let origin = flat(rotation * (at(THIGH[0]) + at(THIGH[1])) / 2.0) + Vec3::y() * low;
        self.mount = (Isometry::from_parts((-origin * scale).into(), rotation), scale * bones.handedness());
        self.rest = self.mounted(self.bones.locals.iter().copied());
        self.rest.iter().all(|frame| is_finite(frame.translation.vector)).then_some(())
    }

    /// Models are built square to their axes, though a rest pose may lean.
    fn up(&self, rise: Vec3) -> Option<Vec3> {
        let hips = self.parts[HIPS]?;
        let space = self.bones.built_in.unwrap_or(self.bones.world[self.bones.tree.parent(hips).unwrap_or(0)]);
        let axes = (0..3).filter_map(|axis| space.column(axis).xyz().try_normalize(1e-12));
        let mut axes = axes.map(|axis| axis * axis.dot(&rise).signum());
        axes.find(|axis| axis.angle(&rise) < MOST_LEAN).or(rise.try_normalize(1e-9))
    }
}

fn read_bones(graph: &Graph, file: &Path) -> Result<Bones, ImportError> {
    if graph.node_count() > MOST_NODES {
        let cause = format!("it has {} nodes, and the limit is {MOST_NODES}", graph.node_count());
        return Err(ImportError::unusable(file, cause));
    }
    Ok(Bones::read(graph))
}

fn find_parts(bones: &mut Bones, file: &Path, chosen: &[(usize, String)]) -> Result<(Parts, AddedJoints), ImportError> {
    let find = |(part, name): &(usize, String)| match bones.named(name) {
        _ if name.is_empty() => Ok((*part, None)),
        None => Err(ImportError::unusable(file, format!("it has no bone \"{name}\" to be the {}", parts::name(*part)))),
        bone => Ok((*part, bone)),
    };
    let chosen = chosen.iter().filter(|(_, name)| !name.ends_with(ADDED)).map(find).collect::<Result<Vec<_>, _>>()?;
    let mut parts = bone_mapping::cast(bones, &chosen);
    let needs_own_bone = |part: usize| part != CHEST && !parts::is_optional(part);
    for &(part, bone) in chosen.iter().filter(|(part, bone)| needs_own_bone(*part) && bone.is_some()) {
        if let Some(other) = (HEAD..COUNT).find(|&other| other != part && needs_own_bone(other) && parts[other] == bone)
        {
            let cause = format!("one bone cannot be both the {} and the {}", parts::name(part), parts::name(other));
            return Err(ImportError::unusable(file, cause));
        }
    }
    let added = AddedJoints::to(bones, &mut parts);
    let missing: Vec<_> = (0..COUNT).filter(|&part| parts[part].is_none() && !parts::is_optional(part)).collect();
    let file = file.display().to_string();
    if !missing.is_empty() {
        return Err(ImportError::MissingBones { file, parts: missing.into_iter().map(parts::name).collect() });
    }
    Ok((parts, added))
}

/// Rigify's deform bones, and feet that an IK rig moves by themselves, are exported hanging from the root.
fn join(bones: &Bones, parts: &Parts, added: &AddedJoints) -> Tree {
    let mut tree = bones.tree.clone();
    let hang = |tree: &mut Tree, node: usize, from: usize| {
        if !tree.is_within(node, from) && !tree.is_within(from, node) {
            tree.0[node] = Some(from);
        }
    };
    for (part, node) in parts.iter().enumerate().filter_map(|(part, node)| Some((part, (*node)?))) {
        let stiff = added.stiff_limbs.iter().find(|(_, limb)| limb[0] == part);
        let node = stiff.map_or(node, |(bone, _)| *bone);
        if let Some(from) =
            std::iter::successors(parts::parent(part), |&part| parts::parent(part)).find_map(|part| parts[part])
        {
            hang(&mut tree, node, from);
        }
    }
    let hips = parts[HIPS].unwrap_or(0);
    for node in (0..bones.names.len()).filter(|&node| bones.weights[node] > 0.0) {
        if !tree.is_within(node, hips) {
            hang(&mut tree, node, nearest_part(bones, parts, bones.position(node)).unwrap_or(hips));
        }
    }
    tree
}

/// The bone of the part that passes nearest to a point.
fn nearest_part(bones: &Bones, parts: &Parts, point: Vec3) -> Option<usize> {
    let distance = |part: usize, bone: usize| {
        let follows = |&next: &usize| parts::parent(next) == Some(next - 1);
        let next = (part + 1..COUNT).take_while(follows).find_map(|next| parts[next]);
        let (start, along) = (bones.position(bone), bones.position(next.unwrap_or(bone)) - bones.position(bone));
        let share = ((point - start).dot(&along) / along.norm_squared().max(1e-12)).clamp(0.0, 1.0);
        (start + along * share - point).norm()
    };
    let rated = parts.iter().enumerate().filter_map(|(part, &bone)| Some((distance(part, bone?), bone?)));
    rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, bone)| bone)
}
