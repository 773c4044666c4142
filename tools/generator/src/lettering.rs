//! Words painted on the floor, in a stroke alphabet of our own.

use crate::{
    glb::Glb,
    shape::{Shape, Vertex},
};
use serde_json::json;
use traceur::math::{UP, Vec3, left_of};

/// Metres in one step of the alphabet's grid, which is 4 wide and 6 high.
const STEP: f32 = 0.055;
const ADVANCE: f32 = 6.0;

/// Each glyph's strokes, as runs of two-digit grid points: across, then up.
#[rustfmt::skip]
const GLYPHS: &[(char, &str)] = &[
    ('A', "0004264440 0242"), ('B', "00063645443303 3342413000"), ('C', "4536160501103041"), ('D', "00063645413000"),
    ('E', "46060040 0333"), ('F', "460600 0333"), ('G', "45361605011030414323"), ('H', "0006 4046 0343"),
    ('I', "1636 2620 1030"), ('J', "4641301001"), ('K', "0006 4602 1340"), ('L', "060040"), ('M', "0006234640"),
    ('N', "00064046"), ('O', "100105163645413010"), ('P', "00063645443303"), ('R', "00063645443303 2340"),
    ('S', "453616050413334241301001"), ('T', "0646 2620"), ('U', "060110304146"), ('V', "062046"),
    ('W', "0610233046"), ('X', "0046 0640"), ('Y', "062346 2320"), ('.', "2021"),
    ('0', "100105163645413010"), ('1', "152620 1030"), ('2', "05163645440040"), ('3', "05163645443323 334241301001"),
    ('4', "30360242"), ('5', "460604344341301001"), ('6', "36160501103041423303"), ('7', "064610"),
    ('8', "13040516364544331302011030414233"), ('9', "10304145361605041343"),
];

/// A model with one node for each text, lying at its place, to be read facing +Z.
pub fn model(texts: &[(&str, Vec3)]) -> Vec<u8> {
    let mut glb = Glb::new();
    let paint = glb.material("paint", [44, 52, 66], 1.0);
    let nodes = texts.iter().map(|(text, place)| {
        let primitive = glb.primitive(&painted(text), paint, false);
        let mesh = glb.push("meshes", json!({"primitives": [primitive]}));
        glb.push("nodes", json!({"name": format!("Sign {}", text.to_lowercase()), "mesh": mesh, "translation": [place.x, place.y + 0.006, place.z]}))
    });
    let nodes: Vec<_> = nodes.collect();
    glb.finish(&nodes)
}

fn painted(text: &str) -> Shape {
    let mut shape = Shape::default();
    let start = 1.0 - ADVANCE * text.len() as f32 / 2.0;
    for (index, letter) in text.chars().enumerate() {
        let strokes = GLYPHS.iter().find(|glyph| glyph.0 == letter).map_or("", |glyph| glyph.1);
        // Letters are drawn long, as on a road, since they are seen at a low angle.
        let point = |digits: &[u8]| {
            Vec3::new(
                -(start + ADVANCE * index as f32 + f32::from(digits[0] - b'0')),
                0.0,
                1.7 * f32::from(digits[1] - b'0'),
            ) * STEP
        };
        for stroke in strokes.split(' ') {
            let points: Vec<_> = stroke.as_bytes().chunks(2).map(point).collect();
            for pair in points.windows(2) {
                shape.append(dash(pair[0], pair[1]));
            }
        }
    }
    shape
}

fn dash(from: Vec3, to: Vec3) -> Shape {
    let along = (to - from).normalize() * 0.62 * STEP;
    let side = left_of(along);
    let corners = [from - side, from - along, from + side, to + side, to + along, to - side];
    let vertex = |corner: Vec3, center: Vec3| {
        let offset = corner - center;
        Vertex { position: center + Vec3::new(offset.x, 0.0, 1.5 * offset.z), normal: UP, skin: (0, 0, 0.0) }
    };
    let vertices =
        corners.into_iter().zip([from, from, from, to, to, to]).map(|(corner, center)| vertex(corner, center));
    Shape { vertices: vertices.collect(), triangles: (1..5).map(|index| [0, index + 1, index]).collect() }
}
