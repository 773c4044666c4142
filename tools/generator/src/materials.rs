//! The palette, and the shader that draws a metre grid on a box of any size.

use crate::{Outcome, workshop::Workshop};
use fyrox::{
    core::{algebra::Vector4, color::Color, visitor::prelude::*},
    material::{Material, MaterialResource},
    resource::texture::Texture,
};
use image::{ImageFormat, Rgb, RgbImage};
use std::io::Cursor;
use traceur::math::Vec3;
use traceur_authoring::stage::material_path;

const EFFECTS_SHADER: &str = "data/materials/effects.shader";
const PALETTE: [(&str, [u8; 3]); 5] = [
    ("floor", [176, 180, 186]),
    ("structure", [112, 126, 148]),
    ("vaultable", [30, 178, 164]),
    ("timber", [226, 172, 88]),
    ("refused", [222, 84, 78]),
];

const SHADOW_VERTEX: &str = "layout(location = 0) in vec3 vertexPosition;
out vec3 world;
void main() {
    world = vec3(fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0));
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
}";
const POINT_SHADOW_FRAGMENT: &str = "layout(location = 0) out float depth;
in vec3 world;
void main() { depth = distance(world, fyrox_lightData.lightPosition); }";

pub fn write(workshop: &mut Workshop) -> Outcome {
    workshop.add(EFFECTS_SHADER, include_bytes!("effects.shader").to_vec())?;
    add(workshop, "effects", Material::from_shader(workshop.load(EFFECTS_SHADER)?))?;
    of_boxes(workshop, "grid", include_str!("grid.frag"), &PALETTE)
}

/// Adds a shader that paints a box of any size, and a material of it for each colour.
pub fn of_boxes(workshop: &mut Workshop, name: &str, fragment: &str, palette: &[(&str, [u8; 3])]) -> Outcome {
    workshop.add(shader_path(name), shader(fragment).into_bytes())?;
    palette.iter().try_for_each(|&(own, color)| painted(workshop, name, own, color))
}

fn painted(workshop: &mut Workshop, shader: &str, name: &str, [red, green, blue]: [u8; 3]) -> Outcome {
    let mut material = Material::from_shader(workshop.load(shader_path(shader))?);
    material.set_property("color", Vector4::new(red, green, blue, 255).map(|channel| f32::from(channel) / 255.0));
    add(workshop, name, material).map(drop)
}

fn shader_path(name: &str) -> String {
    format!("data/materials/{name}.shader")
}

/// Adds a material of one colour, which works on skinned meshes too.
pub fn plain(workshop: &mut Workshop, name: &str, [red, green, blue]: [u8; 3]) -> Outcome<MaterialResource> {
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::opaque(red, green, blue));
    add(workshop, name, material)
}

/// Adds a material that gives off its own light.
pub fn glowing(workshop: &mut Workshop, name: &str, [red, green, blue]: [u8; 3]) -> Outcome<MaterialResource> {
    // The standard shader multiplies its emission by a texture, which is black unless one is set.
    const WHITE: &str = "data/materials/white.png";
    let mut white = Cursor::new(Vec::new());
    RgbImage::from_pixel(1, 1, Rgb([255; 3])).write_to(&mut white, ImageFormat::Png)?;
    workshop.add(WHITE, white.into_inner())?;
    let mut material = Material::standard();
    material.set_property("diffuseColor", Color::opaque(red, green, blue));
    material.set_property("emissionStrength", Vec3::new(2.5, 2.5, 2.5));
    material.bind("emissionTexture", workshop.load::<Texture>(WHITE)?);
    add(workshop, name, material)
}

pub fn add(workshop: &mut Workshop, name: &str, mut material: Material) -> Outcome<MaterialResource> {
    let mut visitor = Visitor::new();
    material.visit("Material", &mut visitor)?;
    workshop.add(material_path(name), visitor.save_ascii_to_string().into_bytes())?;
    workshop.load(material_path(name))
}

fn shader(fragment: &str) -> String {
    let passes = [
        pass("GBuffer", true, include_str!("grid.vert"), fragment),
        pass("DirectionalShadow", false, SHADOW_VERTEX, "void main() {}"),
        pass("SpotShadow", false, SHADOW_VERTEX, "void main() {}"),
        pass("PointShadow", true, SHADOW_VERTEX, POINT_SHADOW_FRAGMENT),
    ];
    format!(
        r#"(
name: "TraceurGrid",
resources: [
    (name: "properties", kind: PropertyGroup([(name: "color", kind: Vector4(value: (1.0, 1.0, 1.0, 1.0)))]), binding: 0),
    (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
    (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 3),
],
disabled_passes: ["Forward"],
passes: [{}],
)
"#,
        passes.concat()
    )
}

fn pass(name: &str, colored: bool, vertex: &str, fragment: &str) -> String {
    format!(
        r##"(
name: "{name}",
draw_parameters: DrawParameters(
    cull_face: Some(Back),
    color_write: ColorMask(red: {colored}, green: {colored}, blue: {colored}, alpha: {colored}),
    depth_write: true,
    depth_test: Some(Less),
    stencil_test: None,
    stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
    blend: None,
    scissor_box: None,
),
vertex_shader: r#"
{vertex}"#,
fragment_shader: r#"
{fragment}"#,
),"##
    )
}
