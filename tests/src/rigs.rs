//! Writes small humanoids in other naming schemes, units, facings and rest poses.

use serde_json::{Value, json};
use std::{fs, path::Path};
use traceur::math::{Quat, Vec3, turned};

/// Names for the hips, spine, chest, neck and head, then for the shoulder, upper arm, forearm, hand,
/// thigh, shin and foot, in which `#` stands for the side.
#[derive(Clone, Copy)]
pub struct Scheme(pub &'static str, pub [&'static str; 2]);

pub const MIXAMO: Scheme = Scheme(
    "mixamorig7:Hips Hero_Spine Hero_Spine2 Hero_Neck Hero_Head Hero_#Shoulder Hero_#Arm mixamorig7:#ForeArm mixamorig7:#Hand #UpLeg #Leg #Foot",
    ["Left", "Right"],
);
pub const UNREAL: Scheme = Scheme(
    "pelvis spine_01 spine_03 neck_01 head clavicle_# upperarm_# lowerarm_# hand_# thigh_# calf_# foot_#",
    ["l", "r"],
);
pub const RIGIFY: Scheme = Scheme(
    "spine spine.001 spine.003 spine.004 spine.006 shoulder.# upper_arm.# forearm.# hand.# thigh.# shin.# foot.#",
    ["L", "R"],
);
pub const ODD: Scheme =
    Scheme("pelvis back ribs neck head #_collar #_arm #_elbow #_claw #_thigh #_knee #_ankle", ["left", "right"]);

#[derive(Clone, Copy)]
pub struct Dummy {
    pub scheme: Scheme,
    /// Units in a metre.
    pub unit: f32,
    pub yaw: f32,
    pub z_up: bool,
    /// How far the arms hang below level, in degrees.
    pub droop: f32,
    /// The length of its legs, as a share of the usual.
    pub legs: f32,
    /// Whether it has one triangle, from the ground to the top of its head.
    pub has_mesh: bool,
}

impl Dummy {
    pub const fn of(scheme: Scheme) -> Self {
        Self { scheme, unit: 1.0, yaw: 0.0, z_up: false, droop: 0.0, legs: 1.0, has_mesh: true }
    }

    /// Writes it with one clip, `charge`, in which the hips travel 2 m and the right arm then swings forward.
    pub fn write(self, file: &Path) {
        let names: Vec<_> = self.scheme.0.split(' ').collect();
        let hips = Vec3::y() * (0.13 + 0.85 * self.legs);
        let mut bones: Vec<(String, Option<usize>, Vec3)> = vec![(names[0].to_owned(), None, hips)];
        bones.extend(
            [0.1, 0.2, 0.22, 0.09]
                .into_iter()
                .enumerate()
                .map(|(index, rise)| (names[index + 1].to_owned(), Some(index), Vec3::y() * rise)),
        );
        for (side, sign) in self.scheme.1.into_iter().zip([1.0, -1.0]) {
            let (out, down, first) = (
                Vec3::new(sign * self.droop.to_radians().cos(), -self.droop.to_radians().sin(), 0.0),
                Vec3::y() * -0.425 * self.legs,
                bones.len(),
            );
            let limbs = [
                (2, Vec3::new(0.04 * sign, 0.16, 0.0)),
                (first, Vec3::x() * 0.15 * sign),
                (first + 1, out * 0.28),
                (first + 2, out * 0.26),
                (0, Vec3::new(0.1 * sign, -0.05, 0.0)),
                (first + 4, down),
                (first + 5, down),
            ];
            bones.extend(
                limbs
                    .into_iter()
                    .zip(&names[5..])
                    .map(|((parent, offset), name)| (name.replace('#', side), Some(parent), offset)),
            );
        }
        let mut nodes: Vec<Value> = (bones.iter().enumerate())
            .map(|(index, (name, _, offset))| {
                let children: Vec<_> = (0..bones.len()).filter(|&child| bones[child].1 == Some(index)).collect();
                json!({"name": name, "translation": offset * self.unit, "children": children})
            })
            .collect();
        let tilt = Quat::from_axis_angle(&Vec3::x_axis(), if self.z_up { std::f32::consts::FRAC_PI_2 } else { 0.0 });
        nodes.push(
            json!({"name": "Armature", "children": [0], "rotation": (tilt * turned(self.yaw.to_radians())).coords}),
        );
        if self.has_mesh {
            nodes[bones.len()]["mesh"] = json!(0);
        }
        let top = Vec3::new(0.1, hips.y + 0.82, 0.0) * self.unit;
        let corners = [0.0, 0.0, 0.0, top.x, 0.0, 0.0, 0.0, top.y, 0.0];

        let path =
            [0.0, 2.0, 2.0, 2.0].into_iter().flat_map(|ahead| <[f32; 3]>::from((hips + Vec3::z() * ahead) * self.unit));
        let swing = [0.0, 0.0, 1.5, 1.5].into_iter().flat_map(|angle| <[f32; 4]>::from(turned(angle).coords));
        let numbers: Vec<f32> = [0.0, 0.7, 0.8, 1.2].into_iter().chain(path).chain(swing).chain(corners).collect();
        fs::write(
            file.with_extension("bin"),
            numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>(),
        )
        .unwrap();
        let accessor = |offset: usize, kind: &str| json!({"bufferView": 0, "byteOffset": 4 * offset, "componentType": 5126, "count": 4, "type": kind});
        let mut times = accessor(0, "SCALAR");
        (times["min"], times["max"]) = (json!([0]), json!([1.2]));
        let mut points = accessor(32, "VEC3");
        (points["count"], points["min"], points["max"]) = (json!(3), json!([0, 0, 0]), json!(top));
        let document = json!({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [bones.len()]}], "nodes": nodes,
            "buffers": [{"uri": file.with_extension("bin").file_name().unwrap().to_str(), "byteLength": 4 * numbers.len()}],
            "bufferViews": [{"buffer": 0, "byteLength": 4 * numbers.len()}],
            "accessors": [times, accessor(4, "VEC3"), accessor(16, "VEC4"), points],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 3}}]}],
            "animations": [{
                "name": "charge", "samplers": [{"input": 0, "output": 1}, {"input": 0, "output": 2}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}, {"sampler": 1, "target": {"node": 13, "path": "rotation"}}],
            }],
        });
        fs::write(file, document.to_string()).unwrap();
    }
}
