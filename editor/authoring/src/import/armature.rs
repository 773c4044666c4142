//! A model file's nodes: which are the parts of a body, how it stands, and where a clip puts them.

use super::{
    ImportError, names,
    parts::{self, CHEST, COUNT, FOOT, HAND, HEAD, HIPS, NECK, SHIN, SPINE, THIGH, UPPER_ARM},
};
use fyrox::{
    core::{
        algebra::{Matrix4, Rotation3},
        pool::Handle,
    },
    generic_animation::value::{TrackValue, ValueBinding},
    graph::SceneGraph,
    scene::{animation::Animation, graph::Graph, node::Node, transform::Transform},
};
use std::{collections::HashSet, path::Path};
use traceur::internal::{
    math::{Frame, Quat, Vec3, flat, frame_of, is_finite},
    triangles_of_mesh,
};

const MOST_NODES: usize = 2000;
const SAMPLES_PER_SECOND: f32 = 60.0;
const LONGEST_CLIP: f32 = 60.0;

pub struct Armature {
    /// Each node comes after its parent.
    pub names: Vec<String>,
    parents: Vec<Option<usize>>,
    locals: Vec<Transform>,
    /// The node that plays each part.
    pub parts: [Option<usize>; COUNT],
    /// The first two joints of each finger of each hand.
    pub fingers: [Vec<usize>; 2],
    /// What stands the model upright at the origin, facing +Z, at the height that was asked for.
    pub mount: (Frame, f32),
    /// Each node's frame at rest, once mounted.
    pub rest: Vec<Frame>,
}

/// A clip as the frames of every node of an armature, evenly spaced in time.
pub struct Take {
    pub length: f32,
    pub frames: Vec<Vec<Frame>>,
}

impl Armature {
    /// `chosen` names the bones of some parts, in place of what would be recognised.
    pub fn read(graph: &Graph, file: &Path, height: f32, chosen: &[(usize, String)]) -> Result<Self, ImportError> {
        let mut handles = vec![graph.root()];
        let mut parents = vec![None];
        let mut next = 0;
        while let Some(&handle) = handles.get(next) {
            handles.extend(graph[handle].children());
            parents.resize(handles.len(), Some(next));
            next += 1;
        }
        if handles.len() > MOST_NODES {
            return Err(ImportError::unusable(
                file,
                format!("it has {} nodes, and the limit is {MOST_NODES}", handles.len()),
            ));
        }
        let mut armature = Self {
            names: handles.iter().map(|&handle| graph[handle].name_owned()).collect(),
            parents,
            locals: handles.iter().map(|&handle| graph[handle].local_transform().clone()).collect(),
            parts: [None; COUNT],
            fingers: Default::default(),
            mount: (Frame::identity(), 1.0),
            rest: Vec::new(),
        };
        armature.find_parts(graph, &handles, file, chosen)?;
        armature.fingers = HAND.map(|hand| armature.fingers_of(armature.parts[hand]));
        armature
            .stand_up(graph, &handles, height)
            .ok_or_else(|| ImportError::unusable(file, "its bones all lie in one place or one line"))?;
        Ok(armature)
    }

    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| own == name)
    }

    /// The frame of a part that every humanoid has.
    pub fn at(&self, frames: &[Frame], part: usize) -> Frame {
        frames[self.parts[part].unwrap_or(0)]
    }

    pub fn position(&self, frames: &[Frame], part: usize) -> Vec3 {
        self.at(frames, part).translation.vector
    }

    /// The length of a chain of parts.
    pub fn length(&self, chain: [usize; 3]) -> f32 {
        chain
            .windows(2)
            .map(|pair| (self.position(&self.rest, pair[1]) - self.position(&self.rest, pair[0])).norm())
            .sum()
    }

    /// Whether another file's skeleton has leg bones of the same names and lengths.
    pub fn has_legs_of(&self, graph: &Graph) -> bool {
        [SHIN[0], FOOT[0]].into_iter().filter_map(|part| self.parts[part]).all(|node| {
            let length = self.locals[node].position().norm();
            graph
                .find_by_name_from_root(&self.names[node])
                .is_some_and(|(_, other)| (other.local_transform().position().norm() - length).abs() <= 0.03 * length)
        })
    }

    /// A node, and then each that it hangs from.
    pub fn upward(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(node), |&node| self.parents[node])
    }

    /// Plays an animation of `graph`, whose nodes need only have the same names as these.
    pub fn play(&self, graph: &Graph, animation: &Animation) -> Take {
        let length = Some(animation.length())
            .filter(|length| length.is_finite())
            .unwrap_or(0.0)
            .clamp(1.0 / SAMPLES_PER_SECOND, LONGEST_CLIP);
        let intervals = (length * SAMPLES_PER_SECOND).round() as usize;
        let data = animation.tracks_data().data_ref();
        let target = |id| self.index_of(graph.try_get_node(animation.track_bindings().get(&id)?.target()).ok()?.name());
        let tracks: Vec<_> = data.tracks().iter().filter_map(|track| Some((target(track.id())?, track))).collect();
        let mut locals = self.locals.clone();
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
            self.mounted(&locals).iter().map(frame_of).collect()
        });
        Take { length, frames: frames.collect() }
    }

    fn mounted(&self, locals: &[Transform]) -> Vec<Matrix4<f32>> {
        let mount = self.mount.0.to_homogeneous() * Matrix4::new_scaling(self.mount.1);
        let mut world: Vec<Matrix4<f32>> = Vec::with_capacity(locals.len());
        for (local, parent) in locals.iter().zip(&self.parents) {
            world.push(parent.map_or(mount, |parent| world[parent] * local.matrix()));
        }
        world
    }

    fn find_parts(
        &mut self,
        graph: &Graph,
        handles: &[Handle<Node>],
        file: &Path,
        chosen: &[(usize, String)],
    ) -> Result<(), ImportError> {
        let meshes = graph.linear_iter().filter(|node| node.is_mesh());
        let skinned: HashSet<_> =
            meshes.flat_map(|mesh| mesh.as_mesh().surfaces()).flat_map(|surface| surface.bones()).collect();
        let mut bones: Vec<_> = (1..handles.len()).filter(|&node| graph[handles[node]].is_pivot()).collect();
        // Of two with a part's name, the one that moves the skin plays it; then a hand before a wrist.
        bones.sort_by_key(|&node| {
            (!skinned.contains(&handles[node]), self.names[node].to_lowercase().contains("wrist"))
        });
        for &node in bones.iter().rev() {
            if let Some(part) = names::recognise(&self.names[node]) {
                self.parts[part] = Some(node);
            }
        }
        let choose = |armature: &mut Self| {
            chosen.iter().try_for_each(|(part, name)| {
                armature.parts[*part] = armature.index_of(name);
                let cause = || format!("it has no bone \"{name}\" to be the {}", parts::name(*part));
                (armature.parts[*part].is_some() || name.is_empty())
                    .then_some(())
                    .ok_or_else(|| ImportError::unusable(file, cause()))
            })
        };
        choose(self)?;
        self.infer_trunk(&bones);
        choose(self)?;
        let missing: Vec<_> = (0..COUNT)
            .filter(|&part| self.parts[part].is_none() && !parts::is_optional(part))
            .map(parts::name)
            .collect();
        if !missing.is_empty() {
            return Err(ImportError::MissingBones { file: file.display().to_string(), parts: missing });
        }
        Ok(())
    }

    /// The trunk's bones have too many names to list, but their places in the tree give them away.
    fn infer_trunk(&mut self, bones: &[usize]) {
        let fork = |pair: [usize; 2]| {
            let (left, right) = self.parts[pair[0]].zip(self.parts[pair[1]])?;
            self.upward(left).find(|&above| self.upward(right).any(|other| other == above))
        };
        let (hips, chest) = (self.parts[HIPS].or(fork(THIGH)), fork(UPPER_ARM));
        let below_hips =
            chest.into_iter().flat_map(|chest| self.upward(chest).skip(1)).take_while(|&node| Some(node) != hips);
        let spine = below_hips.last().filter(|&spine| self.parents[spine] == hips);
        // Rigify calls the neck and the head the last bones of the spine.
        let last_vertebra = (bones.iter().copied())
            .filter(|&node| {
                self.names[node].to_lowercase().contains("spine")
                    && self.upward(node).skip(1).any(|above| Some(above) == chest)
            })
            .max_by_key(|&node| self.upward(node).count());
        let head = self.parts[HEAD].or(last_vertebra);
        let neck = self.parts[NECK].or(head.and_then(|head| self.parents[head]).filter(|&neck| Some(neck) != chest));
        (self.parts[HIPS], self.parts[SPINE], self.parts[CHEST], self.parts[NECK], self.parts[HEAD]) =
            (hips, spine, chest, neck, head);
    }

    fn fingers_of(&self, hand: Option<usize>) -> Vec<usize> {
        let is_finger = |node: &usize| names::is_finger(&self.names[*node]);
        let is_near = |&node: &usize| {
            self.upward(node).any(|above| Some(above) == hand) && self.upward(node).filter(is_finger).count() <= 2
        };
        (0..self.names.len()).filter(is_finger).filter(is_near).collect()
    }

    fn stand_up(&mut self, graph: &Graph, handles: &[Handle<Node>], height: f32) -> Option<()> {
        let world = self.mounted(&self.locals);
        let at = |part: usize| world[self.parts[part].unwrap_or(0)].column(3).xyz();
        let feet = (at(FOOT[0]) + at(FOOT[1])) / 2.0;
        // Models are built square to their axes, though a rest pose may lean.
        let rise = at(HEAD) - feet;
        let up = Vec3::ith(rise.iamax(), rise[rise.iamax()].signum());
        let across = at(THIGH[0]) - at(THIGH[1]);
        let left = (across - up * across.dot(&up)).try_normalize(1e-9)?;
        let rotation =
            Quat::from_rotation_matrix(&Rotation3::from_basis_unchecked(&[left, up, left.cross(&up)])).inverse();

        let heights = (0..handles.len())
            .filter(|&node| !self.is_held(node))
            .flat_map(|node| rest_points(graph, handles, &world, node))
            .map(|point| point.dot(&up));
        let bounds = heights.filter(|height| height.is_finite()).fold(None, |bounds: Option<(f32, f32)>, height| {
            Some(bounds.map_or((height, height), |(low, high)| (low.min(height), high.max(height))))
        });
        // A file of clips has no skin, and so is measured by its bones.
        let (stature, ankles) = (rise.dot(&up), feet.dot(&up));
        let (low, high) = bounds
            .filter(|(low, high)| high - low > stature)
            .unwrap_or((ankles - 0.053 * stature, ankles + 1.14 * stature));
        let scale = Some(height / (high - low)).filter(|scale| scale.is_finite() && *scale > 0.0)?;
        let origin = flat(rotation * (at(THIGH[0]) + at(THIGH[1])) / 2.0) + Vec3::y() * low;
        self.mount = (Frame::from_parts((-origin * scale).into(), rotation), scale);
        self.rest = self.mounted(&self.locals).iter().map(frame_of).collect();
        self.rest.iter().all(|frame| is_finite(frame.translation.vector)).then_some(())
    }

    /// Whether a node hangs from a hand, as the weapons that come with a model do.
    pub fn is_held(&self, node: usize) -> bool {
        self.upward(node).skip(1).any(|above| HAND.iter().any(|&hand| self.parts[hand] == Some(above)))
    }
}

/// Where a mesh's corners are at rest. Every bone then moves its skin alike, so any one stands for all.
fn rest_points(graph: &Graph, handles: &[Handle<Node>], world: &[Matrix4<f32>], node: usize) -> Vec<Vec3> {
    let mesh = &graph[handles[node]];
    let Some((surface, unplace)) =
        mesh.is_mesh().then(|| mesh.as_mesh().surfaces().first()).flatten().zip(mesh.global_transform().try_inverse())
    else {
        return Vec::new();
    };
    let bone = surface.bones().first().and_then(|bone| handles.iter().position(|handle| handle == bone));
    let place = bone.map_or(world[node], |bone| world[bone] * graph[handles[bone]].inv_bind_pose_transform()) * unplace;
    triangles_of_mesh(graph, handles[node])
        .into_iter()
        .flatten()
        .map(|point| place.transform_point(&point.into()).coords)
        .collect()
}
