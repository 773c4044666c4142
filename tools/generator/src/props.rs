//! Small rigid models: weapons, first-person hands, and what a shot leaves.

use crate::{Outcome, glb::Glb, mannequin::body::FINISHES, shape::Shape, workshop::Workshop};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    material::MaterialResource,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, node::Node},
};
use serde_json::json;
use traceur::math::{Vec3, forward};
use traceur_authoring::stage;

/// Shapes, each with its colour.
pub type Prop = Vec<(Shape, [u8; 3])>;
/// Two ends, the half width and depth at each, and a squareness.
type Rod = ([f32; 3], [f32; 3], [[f32; 2]; 2], f32);

const SHELL: [u8; 3] = FINISHES[0].1;
const GLOVE: [u8; 3] = [70, 77, 92];
const ACCENT: [u8; 3] = FINISHES[2].1;
const STEEL: [u8; 3] = [150, 160, 176];
const IRON: [u8; 3] = [34, 36, 44];
/// How far the gun's sights are above the middle of its grip, and where its muzzle is.
pub const SIGHT_HEIGHT: f32 = 0.098;
pub const MUZZLE: Vec3 = Vec3::new(0.0, 0.066, 0.2);

/// Where the left hand holds a rifle or a crossbow.
pub const FORE_GRIP: Vec3 = Vec3::new(0.0, 0.02, 0.21);
const WOOD: [u8; 3] = [122, 82, 48];

/// Writes a prop as a model, and adds an instance of that below a node.
pub fn add(
    workshop: &mut Workshop,
    scene: &mut Scene,
    parent: Handle<Node>,
    name: &str,
    prop: Prop,
) -> Outcome<Handle<Node>> {
    let mut glb = Glb::new();
    let primitives = prop.iter().map(|(shape, color)| {
        let material = glb.material("paint", *color, 0.55);
        glb.primitive(shape, material, false)
    });
    let mesh = json!({"primitives": primitives.collect::<Vec<_>>()});
    let mesh = glb.push("meshes", mesh);
    let node = glb.push("nodes", json!({"name": format!("{name} mesh"), "mesh": mesh}));
    let path = format!("data/models/{}.glb", name.to_lowercase().replace(' ', "_"));
    workshop.add(&path, glb.finish(&[node]))?;
    // It keeps the file's name, by which the engine finds it in the model again.
    let instance = workshop.load::<Model>(path)?.instantiate(scene);
    scene.graph.link_nodes(instance, parent);
    Ok(instance)
}

/// Gives the first shape of a prop's instance another material.
pub fn repaint(scene: &mut Scene, instance: Handle<Node>, material: MaterialResource) {
    let mesh = scene.graph.find_handle(instance, &mut Node::is_mesh);
    stage::repaint(scene.graph[mesh].as_mesh_mut(), |index| (index == 0).then(|| material.clone()));
}

fn rods(table: &[Rod]) -> Shape {
    let mut shape = Shape::default();
    table.iter().for_each(|&(from, to, sizes, squareness)| shape.append(Shape::rod(from, to, sizes, squareness)));
    shape
}

/// It lies along +Z from the middle of its hilt. The blade is first, so that it can glow.
#[rustfmt::skip]
pub fn sword() -> Prop {
    let blade = Shape::loft(&[[0.08, 0.012, 0.04, 0.0], [0.3, 0.011, 0.042, 0.0], [0.82, 0.009, 0.034, 0.0], [1.0, 0.002, 0.003, 0.0]], 1.3);
    vec![
        (blade.moved(|point| Vec3::new(-point.x, point.z, point.y)), [255, 70, 50]),
        (rods(&[
            ([0.0, 0.0, -0.14], [0.0, 0.0, 0.09], [[0.017, 0.019], [0.017, 0.019]], 2.0),
            ([0.0, -0.12, 0.085], [0.0, 0.12, 0.085], [[0.022, 0.017], [0.022, 0.017]], 2.5),
            ([0.0, 0.0, -0.18], [0.0, 0.0, -0.125], [[0.028, 0.028], [0.028, 0.028]], 2.0),
            ([0.0, 0.0, 0.08], [0.0, 0.0, 0.62], [[0.016, 0.016], [0.012, 0.004]], 1.5),
        ]), IRON),
    ]
}

/// It points along +Z from the middle of its grip.
#[rustfmt::skip]
pub fn gun() -> Prop {
    vec![
        (rods(&[([0.0, 0.066, -0.045], [0.0, 0.066, 0.19], [[0.017, 0.02], [0.016, 0.019]], 5.0)]), STEEL),
        (rods(&[
            ([0.0, -0.065, -0.022], [0.0, 0.055, 0.004], [[0.016, 0.027], [0.015, 0.024]], 3.5),
            ([0.0, 0.04, -0.04], [0.0, 0.04, 0.17], [[0.015, 0.014], [0.014, 0.013]], 4.0),
            ([0.0, 0.066, 0.17], [0.0, 0.066, 0.2], [[0.009, 0.009], [0.009, 0.009]], 2.0),
            ([0.009, 0.08, -0.026], [0.009, SIGHT_HEIGHT, -0.026], [[0.004, 0.004], [0.004, 0.004]], 4.0),
            ([-0.009, 0.08, -0.026], [-0.009, SIGHT_HEIGHT, -0.026], [[0.004, 0.004], [0.004, 0.004]], 4.0),
        ]), IRON),
        (rods(&[
            ([0.0, 0.08, 0.165], [0.0, SIGHT_HEIGHT, 0.165], [[0.003, 0.005], [0.003, 0.004]], 4.0),
            ([0.0, 0.064, 0.06], [0.0, 0.064, 0.15], [[0.0185, 0.005], [0.018, 0.005]], 5.0),
        ]), ACCENT),
    ]
}

/// Like the gun, these two point along +Z from the middle of the grip.
#[rustfmt::skip]
pub fn rifle() -> Prop {
    vec![
        (rods(&[
            ([0.0, 0.066, -0.1], [0.0, 0.066, 0.36], [[0.024, 0.036], [0.022, 0.03]], 5.0),
            ([0.0, 0.04, -0.26], [0.0, 0.066, -0.1], [[0.018, 0.058], [0.016, 0.026]], 4.0),
            ([0.0, -0.065, -0.022], [0.0, 0.05, 0.004], [[0.016, 0.025], [0.015, 0.023]], 3.5),
            ([0.0, -0.09, 0.125], [0.0, 0.05, 0.1], [[0.013, 0.03], [0.013, 0.03]], 5.0),
            ([0.0, 0.07, 0.36], [0.0, 0.07, 0.6], [[0.012, 0.012], [0.012, 0.012]], 2.0),
            ([0.0, 0.124, -0.02], [0.0, 0.124, 0.14], [[0.018, 0.018], [0.021, 0.021]], 2.0),
        ]), IRON),
        (rods(&[([0.0, 0.062, 0.17], [0.0, 0.062, 0.34], [[0.027, 0.026], [0.026, 0.024]], 4.0)]), ACCENT),
    ]
}

#[rustfmt::skip]
pub fn crossbow() -> Prop {
    let limb = |side: f32| ([0.0, 0.07, 0.42], [0.3 * side, 0.07, 0.32], [[0.018, 0.012], [0.008, 0.008]], 3.0);
    let string = |side: f32| ([0.3 * side, 0.07, 0.32], [0.0, 0.084, 0.08], [[0.003; 2]; 2], 2.0);
    vec![
        (rods(&[
            ([0.0, 0.05, -0.24], [0.0, 0.06, 0.46], [[0.02, 0.04], [0.018, 0.02]], 4.0),
            ([0.0, -0.065, -0.022], [0.0, 0.05, 0.004], [[0.016, 0.025], [0.015, 0.023]], 3.5),
        ]), WOOD),
        (rods(&[limb(1.0), limb(-1.0), string(1.0), string(-1.0)]), STEEL),
    ]
}

/// Its point is at the origin.
#[rustfmt::skip]
pub fn bolt() -> Prop {
    vec![
        (rods(&[([0.0, 0.0, -0.5], [0.0, 0.0, -0.06], [[0.009; 2]; 2], 2.0)]), WOOD),
        (rods(&[([0.0, 0.0, -0.08], [0.0; 3], [[0.022; 2], [0.002; 2]], 1.3)]), STEEL),
        (rods(&[([0.0, 0.0, -0.5], [0.0, 0.0, -0.36], [[0.04; 2], [0.008; 2]], 0.6)]), ACCENT),
    ]
}

/// Like the sword, these two lie along +Z from the middle of the hilt.
#[rustfmt::skip]
pub fn sabre() -> Prop {
    vec![
        (rods(&[
            ([0.0, 0.0, 0.08], [0.0, 0.012, 0.7], [[0.008, 0.026], [0.007, 0.03]], 1.3),
            ([0.0, 0.012, 0.69], [0.0, 0.04, 0.9], [[0.007, 0.03], [0.002, 0.003]], 1.3),
        ]), [214, 222, 232]),
        (rods(&[
            ([0.0, 0.0, -0.1], [0.0, 0.0, 0.08], [[0.016; 2]; 2], 2.0),
            ([0.0, 0.0, 0.07], [0.0, 0.0, 0.09], [[0.035, 0.06], [0.035, 0.06]], 2.0),
        ]), IRON),
    ]
}

/// The band round its head is first, so that it can glow.
#[rustfmt::skip]
pub fn maul() -> Prop {
    vec![
        (rods(&[([0.0, -0.05, 0.88], [0.0, 0.05, 0.88], [[0.112; 2]; 2], 4.0)]), [255, 140, 30]),
        (rods(&[
            ([0.0, 0.0, -0.18], [0.0, 0.0, 0.9], [[0.02; 2], [0.024; 2]], 2.0),
            ([0.0, -0.2, 0.88], [0.0, 0.2, 0.88], [[0.1; 2]; 2], 4.0),
        ]), IRON),
    ]
}

/// A fist closed round an upright grip at `center`, and its forearm. `side` is 1 for the left.
#[rustfmt::skip]
fn arm(side: f32, center: [f32; 3], elbow: [f32; 3]) -> Prop {
    let at = |[x, y, z]: [f32; 3]| -> [f32; 3] { (Vec3::from(center) + Vec3::new(side * x, y, z)).into() };
    let mut glove = vec![
        (at([0.022, -0.018, -0.075]), at([0.028, -0.004, 0.036]), [[0.022, 0.032], [0.017, 0.046]], 2.8),
        (at([0.008, 0.012, -0.055]), at([-0.026, 0.034, -0.005]), [[0.016, 0.016], [0.012, 0.012]], 2.0),
        (at([-0.024, 0.033, -0.016]), at([-0.024, 0.028, 0.04]), [[0.012, 0.012], [0.01, 0.01]], 2.0),
    ];
    for height in [0.026, 0.005, -0.016, -0.036] {
        glove.push((at([0.04, height, 0.026]), at([-0.022, height, 0.036]), [[0.011, 0.014], [0.01, 0.012]], 2.4));
        glove.push((at([-0.016, height, 0.044]), at([-0.022, height, -0.002]), [[0.01, 0.01], [0.009, 0.009]], 2.2));
    }
    let wrist = Vec3::from(at([0.022, -0.02, -0.065]));
    let up_arm = |share: f32| wrist.lerp(&elbow.into(), share).into();
    vec![
        (rods(&glove), GLOVE),
        (rods(&[(up_arm(0.02), elbow, [[0.028, 0.032], [0.047, 0.049]], 2.0)]), SHELL),
        (rods(&[(up_arm(0.1), up_arm(0.22), [[0.034, 0.038], [0.037, 0.041]], 2.2)]), ACCENT),
    ]
}

/// The right hand on the gun's grip, and the left cupped round it.
pub fn gun_hands() -> Prop {
    [arm(-1.0, [0.0, -0.005, -0.008], [-0.12, -0.17, -0.4]), arm(1.0, [0.008, -0.035, 0.008], [0.24, -0.22, -0.34])]
        .concat()
}

pub fn bare_hands() -> Prop {
    [arm(-1.0, [-0.16, 0.0, 0.02], [-0.3, -0.26, -0.34]), arm(1.0, [0.18, -0.02, -0.02], [0.34, -0.28, -0.3])].concat()
}

/// A tongue of flame along +Z, with a star of shorter ones round its base.
pub fn flash() -> Prop {
    let ray = |index: u8| {
        (
            [0.0; 3],
            (forward(f32::from(index) * 1.257).xzy() * 0.075 + Vec3::z() * 0.03).into(),
            [[0.014; 2], [0.002; 2]],
            2.0,
        )
    };
    let tongue = ([0.0; 3], [0.0, 0.0, 0.17], [[0.03; 2], [0.003; 2]], 2.0);
    vec![(rods(&(0..5).map(ray).chain([tongue]).collect::<Vec<_>>()), [255, 200, 90])]
}

/// A dark hole in a pale chip, facing +Z.
pub fn impact_mark() -> Prop {
    let disc = |radius: f32, depth: f32| rods(&[([0.0, 0.0, -depth], [0.0, 0.0, depth], [[radius; 2]; 2], 2.0)]);
    vec![(disc(0.028, 0.006), IRON), (disc(0.05, 0.003), [120, 120, 124])]
}
