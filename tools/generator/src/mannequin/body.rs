//! The mannequin's form: smooth shells over dark ball joints.

use super::bones::{self, CHEST, HEAD, HIPS, NECK, Part, SPINE, Side};
use crate::shape::{Section, Shape};
use traceur::math::{Vec3, smooth_progress};

/// The name, colour and roughness of each finish, in the order of [`shapes`].
pub const FINISHES: [(&str, [u8; 3], f32); 3] =
    [("shell", [238, 234, 226], 0.55), ("joints", [46, 51, 62], 0.6), ("accent", [255, 112, 36], 0.5)];
const SHELL: usize = 0;
const JOINTS: usize = 1;
const ACCENT: usize = 2;

// Each section is [height, half width, half depth, forward shift].
const PELVIS: &[Section] = &[
    [0.85, 0.075, 0.075, -0.005],
    [0.93, 0.14, 0.108, -0.012],
    [1.0, 0.158, 0.11, -0.008],
    [1.085, 0.135, 0.096, 0.0],
];
const WAIST: &[Section] = &[[1.0, 0.12, 0.085, 0.0], [1.12, 0.116, 0.086, 0.004], [1.28, 0.13, 0.09, 0.004]];
const RIBCAGE: &[Section] = &[
    [1.15, 0.125, 0.095, 0.006],
    [1.25, 0.152, 0.114, 0.01],
    [1.36, 0.184, 0.13, 0.014],
    [1.45, 0.19, 0.104, -0.002],
    [1.515, 0.13, 0.075, -0.014],
];
const BACKPLATE: &[Section] = &[[1.24, 0.055, 0.03, -0.088], [1.36, 0.1, 0.034, -0.098], [1.47, 0.115, 0.032, -0.084]];
const THROAT: &[Section] = &[[1.46, 0.056, 0.056, -0.014], [1.55, 0.044, 0.047, -0.004], [1.66, 0.048, 0.05, 0.0]];
const SKULL: &[Section] =
    &[[1.565, 0.046, 0.056, 0.04], [1.62, 0.069, 0.088, 0.02], [1.7, 0.083, 0.103, 0.008], [1.8, 0.076, 0.094, 0.002]];
const VISOR: &[Section] = &[[1.662, 0.078, 0.062, 0.052], [1.695, 0.082, 0.066, 0.054], [1.728, 0.08, 0.062, 0.05]];
const DELTOID: &[Section] = &[[1.31, 0.056, 0.06, 0.0], [1.42, 0.076, 0.078, 0.0], [1.515, 0.07, 0.074, 0.0]];
const UPPER_ARM: &[Section] = &[[1.16, 0.039, 0.041, 0.0], [1.28, 0.048, 0.054, 0.003], [1.44, 0.048, 0.052, 0.0]];
const FOREARM: &[Section] =
    &[[0.895, 0.024, 0.03, 0.0], [0.98, 0.032, 0.036, 0.0], [1.07, 0.044, 0.046, 0.0], [1.14, 0.04, 0.041, 0.0]];
const BRACER: &[Section] = &[[0.915, 0.033, 0.038, 0.0], [0.96, 0.038, 0.042, 0.0], [1.015, 0.044, 0.047, 0.0]];
const PALM: &[Section] = &[[0.782, 0.017, 0.048, 0.0], [0.835, 0.021, 0.047, 0.0], [0.892, 0.019, 0.032, 0.0]];
/// From the index finger back: how far forward its knuckle and its tip are, and the height of its tip.
const FINGERS: [[f32; 3]; 4] =
    [[0.034, 0.041, 0.705], [0.011, 0.014, 0.697], [-0.012, -0.014, 0.704], [-0.034, -0.041, 0.722]];
const KNEE_CAP: &[Section] = &[[0.445, 0.036, 0.022, 0.04], [0.5, 0.047, 0.03, 0.04], [0.56, 0.042, 0.024, 0.042]];
const THIGH: &[Section] = &[
    [0.515, 0.054, 0.058, 0.003],
    [0.64, 0.066, 0.074, 0.008],
    [0.8, 0.082, 0.092, 0.008],
    [0.965, 0.076, 0.086, 0.0],
];
const SHIN: &[Section] =
    &[[0.09, 0.034, 0.038, 0.0], [0.2, 0.038, 0.043, -0.003], [0.36, 0.057, 0.065, -0.014], [0.49, 0.05, 0.054, 0.0]];
// A shoe lies down, so its sections are [forward, half width, half height, height of the centre].
const SHOE: &[Section] = &[
    [-0.072, 0.04, 0.048, 0.048],
    [0.0, 0.044, 0.054, 0.054],
    [0.07, 0.048, 0.04, 0.04],
    [0.145, 0.052, 0.029, 0.029],
];
const TOE_CAP: &[Section] = &[[0.105, 0.05, 0.028, 0.028], [0.16, 0.05, 0.025, 0.025], [0.208, 0.04, 0.02, 0.021]];

/// One shape for each finish.
pub fn shapes() -> [Shape; 3] {
    let mut shapes = <[Shape; 3]>::default();
    let waist = Shape::loft(WAIST, 2.3).skinned(|point| match point.y {
        height if height < 1.14 => (HIPS, SPINE, smooth_progress(1.03, 1.13, height)),
        height => (SPINE, CHEST, smooth_progress(1.14, 1.24, height)),
    });
    shapes[JOINTS].append(waist);
    shapes[JOINTS].append(Shape::loft(THROAT, 2.0).skinned(|point| (NECK, HEAD, smooth_progress(1.55, 1.62, point.y))));
    for (sections, squareness, finish) in [(RIBCAGE, 2.5, SHELL), (BACKPLATE, 2.6, ACCENT)] {
        shapes[finish].append(
            Shape::loft(sections, squareness)
                .skinned(|point| (CHEST, SPINE, 0.7 * (1.0 - smooth_progress(1.15, 1.3, point.y)))),
        );
    }
    let mut rigid = |finish: usize, bone: usize, shape: Shape| shapes[finish].append(shape.skinned(|_| (bone, 0, 0.0)));
    rigid(SHELL, HIPS, Shape::loft(PELVIS, 2.4));
    rigid(SHELL, HEAD, Shape::loft(SKULL, 2.15));
    rigid(JOINTS, HEAD, Shape::loft(VISOR, 2.4));
    for side in Side::BOTH {
        for (part, sections, squareness, finish) in [
            (Part::UpperArm, DELTOID, 2.0, ACCENT),
            (Part::UpperArm, UPPER_ARM, 2.0, SHELL),
            (Part::Forearm, FOREARM, 2.0, SHELL),
            (Part::Hand, PALM, 2.8, JOINTS),
            (Part::Forearm, BRACER, 2.2, ACCENT),
            (Part::Shin, KNEE_CAP, 2.4, JOINTS),
            (Part::Thigh, THIGH, 2.1, SHELL),
            (Part::Shin, SHIN, 2.0, SHELL),
        ] {
            let across = Vec3::x() * bones::bound(side.bone(part)).x;
            rigid(finish, side.bone(part), Shape::loft(sections, squareness).moved(|point| point + across));
        }
        for (part, sections) in [(Part::Foot, SHOE), (Part::Toes, TOE_CAP)] {
            let across = bones::bound(side.bone(part)).x;
            rigid(
                ACCENT,
                side.bone(part),
                Shape::loft(sections, 3.0).moved(|point| Vec3::new(across - point.x, point.z, point.y)),
            );
        }
        for (part, radius) in
            [(Part::Forearm, 0.039), (Part::Hand, 0.024), (Part::Thigh, 0.07), (Part::Shin, 0.053), (Part::Foot, 0.038)]
        {
            rigid(JOINTS, side.bone(part), Shape::ball(bones::bound(side.bone(part)), radius));
        }
    }
    Side::BOTH.into_iter().flat_map(digits).for_each(|digit| shapes[JOINTS].append(digit));
    shapes
}

/// A thumb and four fingers.
fn digits(side: Side) -> impl Iterator<Item = Shape> {
    let [knuckle, joint, thumb] = [Part::Fingers, Part::Fingertips, Part::Thumb].map(|part| side.bone(part));
    let (across, bend, base) = (bones::bound(knuckle).x, bones::bound(joint).y, bones::bound(thumb));
    let fingers = FINGERS.map(|[from, to, tip]| {
        Shape::rod([across, tip, to], [across, 0.812, from], [[0.0095; 2], [0.0125; 2]], 2.3)
            .skinned(|point| (joint, knuckle, smooth_progress(bend - 0.008, bend + 0.008, point.y)))
    });
    let along = Vec3::new(0.0, -0.058, 0.06);
    let own = Shape::rod((base - along * 0.15).into(), (base + along).into(), [[0.02; 2], [0.011; 2]], 2.1);
    fingers.into_iter().chain([own.skinned(|_| (thumb, 0, 0.0))])
}
