//! A skinned humanoid whose skeleton a test can rearrange before it is written.

use crate::gltf::{Gltf, box_triangles};
use serde_json::json;
use traceur::math::{Isometry, Quat, Vec3};

/// A name, the parent's name and where the bone starts. `#` is the side, and the right mirrors the left.
const BONES: [(&str, &str, [f32; 3]); 13] = [
    ("hips", "", [0.0, 0.98, 0.0]),
    ("spine", "hips", [0.0, 1.1, 0.0]),
    ("chest", "spine", [0.0, 1.28, 0.0]),
    ("neck", "chest", [0.0, 1.5, 0.0]),
    ("head", "neck", [0.0, 1.6, 0.0]),
    ("shoulder.#", "chest", [0.04, 1.44, 0.0]),
    ("upper_arm.#", "shoulder.#", [0.19, 1.44, 0.0]),
    ("forearm.#", "upper_arm.#", [0.47, 1.44, -0.01]),
    ("hand.#", "forearm.#", [0.73, 1.44, 0.0]),
    ("thigh.#", "hips", [0.1, 0.93, 0.0]),
    ("shin.#", "thigh.#", [0.1, 0.5, 0.01]),
    ("foot.#", "shin.#", [0.1, 0.08, 0.0]),
    ("toe.#", "foot.#", [0.1, 0.04, 0.13]),
];

#[derive(Clone)]
pub struct Bone {
    pub name: String,
    pub parent: Option<usize>,
    /// Where it is bound.
    pub position: Vec3,
    /// How it is turned in the file.
    pub pose: Quat,
}

#[derive(Clone)]
pub struct Figure(pub Vec<Bone>);

impl Default for Figure {
    fn default() -> Self {
        let mut figure = Self(Vec::new());
        BONES.into_iter().for_each(|(name, parent, position)| figure.add(name, parent, position));
        figure
    }
}

/// Proportions. Lengths are shares of the plain figure's, and the rest is in its metres.
#[derive(Clone, Copy, Debug)]
pub struct Build {
    pub legs: f32,
    pub trunk: f32,
    pub arms: f32,
    pub head_ahead: f32,
    pub shoulders_ahead: f32,
}

impl Build {
    pub const PLAIN: Self = Self { legs: 1.0, trunk: 1.0, arms: 1.0, head_ahead: 0.0, shoulders_ahead: 0.0 };
}

impl Figure {
    /// The head keeps its size, so that a short body is a child's.
    pub fn of(build: Build) -> Self {
        let mut figure = Self::default();
        let (ankle, hips, shoulder) = (0.08, 0.98, 0.19);
        for Bone { name, position, .. } in &mut figure.0 {
            let [legs, trunk] = [position.y.clamp(ankle, hips) - ankle, (position.y - hips).max(0.0)];
            position.y = position.y.min(ankle) + legs * build.legs + trunk * build.trunk;
            position.x += (position.x - position.x.clamp(-shoulder, shoulder)) * (build.arms - 1.0);
            position.z += match name.split('.').next().unwrap() {
                "head" => build.head_ahead,
                "neck" => build.head_ahead / 2.0,
                "chest" | "shoulder" | "upper_arm" | "forearm" | "hand" => build.shoulders_ahead,
                _ => 0.0,
            };
        }
        figure
    }

    /// Its bones alone, with a clip of a second that holds some of them in a pose.
    pub fn clip(&self, name: &str, pose: &[(&str, Quat)]) -> Gltf {
        let mut model = self.gltf();
        let (times, mut samplers, mut channels) = (model.floats(&[[0.0], [1.0]]), Vec::new(), Vec::new());
        for (bone, turn) in pose {
            channels.push(json!({"sampler": samplers.len(), "target": {"node": self.index(bone), "path": "rotation"}}));
            samplers.push(json!({"input": times, "output": model.floats::<4>(&[turn.coords.into(); 2])}));
        }
        model.add("animations", json!({"name": name, "samplers": samplers, "channels": channels}));
        model.document["nodes"][self.0.len()] = json!({"name": "Empty"});
        model.document.as_object_mut().unwrap().retain(|list, _| list != "meshes" && list != "skins");
        model
    }

    /// The same as motion capture, in centimetres, with each bone's turns about Z and X in degrees.
    pub fn bvh(&self, pose: &[(&str, [f32; 2])]) -> String {
        let (mut text, mut frame) = ("HIERARCHY\n".to_owned(), String::new());
        self.write_joint(0, pose, &mut text, &mut frame);
        format!("{text}MOTION\nFrames: 3\nFrame Time: 0.5\n{frame}\n{frame}\n{frame}\n")
    }

    fn write_joint(&self, index: usize, pose: &[(&str, [f32; 2])], text: &mut String, frame: &mut String) {
        let Bone { name, parent, position, .. } = &self.0[index];
        let offset = 100.0 * (position - parent.map_or(Vec3::zeros(), |parent| self.0[parent].position));
        let kind = if parent.is_some() { "JOINT" } else { "ROOT" };
        *text += &format!("{kind} {name}\n{{\nOFFSET {} {} {}\n", offset.x, offset.y, offset.z);
        *text += "CHANNELS 3 Zrotation Xrotation Yrotation\n";
        let [z, x] = pose.iter().find(|(bone, _)| bone == name).map_or([0.0; 2], |own| own.1);
        *frame += &format!("{z} {x} 0 ");
        let children = (0..self.0.len()).filter(|&child| self.0[child].parent == Some(index));
        children.for_each(|child| self.write_joint(child, pose, text, frame));
        *text += "}\n";
    }

    /// Without the bones whose names begin in some ways. What hung from them hangs from their parents.
    pub fn without(&self, starts: &[&str]) -> Self {
        let is_kept = |bone: &&Bone| !starts.iter().any(|start| bone.name.starts_with(start));
        let mut rest = Self(self.0.iter().filter(is_kept).cloned().collect());
        for index in 0..rest.0.len() {
            let mut above = std::iter::successors(rest.0[index].parent, |&bone| self.0[bone].parent);
            rest.0[index].parent = above.find_map(|bone| rest.index(&self.0[bone].name));
        }
        rest
    }

    pub fn index(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|bone| bone.name == name)
    }

    pub fn bone(&mut self, name: &str) -> &mut Bone {
        self.0.iter_mut().find(|bone| bone.name == name).unwrap()
    }

    /// Adds a bone, or a pair if the name has a side.
    pub fn add(&mut self, name: &str, parent: &str, [x, y, z]: [f32; 3]) {
        for (side, sign) in [("L", 1.0), ("R", -1.0)].into_iter().take(1 + usize::from(name.contains('#'))) {
            let (name, parent) = (name.replace('#', side), self.index(&parent.replace('#', side)));
            self.0.push(Bone { name, parent, position: Vec3::new(x * sign, y, z), pose: Quat::identity() });
        }
    }

    /// Hangs a bone, or a pair, from another or from nothing.
    pub fn hang(&mut self, name: &str, parent: &str) {
        for side in ["L", "R"] {
            self.bone(&name.replace('#', side)).parent = self.index(&parent.replace('#', side));
        }
    }

    /// Node `n` is bone `n`. Each has a small box of skin, and the head a large one that makes it 1.8 m tall.
    pub fn gltf(&self) -> Gltf {
        let (mut model, count) = (Gltf::default(), self.0.len());
        let below = |parent| (0..count).filter(|&child| self.0[child].parent == parent).collect::<Vec<_>>();
        let (mut triangles, mut joints) = (Vec::new(), Vec::new());
        for (index, bone) in self.0.iter().enumerate() {
            let offset = bone.position - bone.parent.map_or(Vec3::zeros(), |parent| self.0[parent].position);
            let node = json!({"name": bone.name, "translation": offset, "rotation": bone.pose.coords, "children": below(Some(index))});
            model.add("nodes", node);
            let sizes: &[f32] = if index == self.index("head").unwrap_or(4) { &[0.08, 0.4] } else { &[0.08] };
            triangles.extend(
                sizes.iter().flat_map(|&size| box_triangles(bone.position, Vec3::repeat(size), Quat::identity())),
            );
            joints.resize(3 * triangles.len(), [index as u16, 0, 0, 0]);
        }
        let mesh = model.mesh(&triangles);
        let skinning = [
            ("JOINTS_0", model.shorts(&joints)),
            ("WEIGHTS_0", model.floats(&vec![[1.0, 0.0, 0.0, 0.0]; joints.len()])),
        ];
        for (attribute, accessor) in skinning {
            model.document["meshes"][mesh]["primitives"][0]["attributes"][attribute] = accessor.into();
        }
        let unbind =
            |bone: &Bone| <[f32; 16]>::try_from(Isometry::from(-bone.position).to_homogeneous().as_slice()).unwrap();
        let unbinds = model.floats(&self.0.iter().map(unbind).collect::<Vec<_>>());
        model.add("skins", json!({"joints": (0..count).collect::<Vec<_>>(), "inverseBindMatrices": unbinds}));
        let skin = model.add("nodes", json!({"name": "Skin", "mesh": mesh, "skin": 0}));
        model.root(json!({"name": "Armature", "children": ([below(None), vec![skin]].concat())}));
        model
    }

    /// The same with numbers for names.
    pub fn nameless(mut self) -> Self {
        self.0.iter_mut().enumerate().for_each(|(index, bone)| bone.name = format!("Bone.{index:03}"));
        self
    }
}
