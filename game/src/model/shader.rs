//! The engine's glTF shader, with what it leaves out: vertex colours, alpha modes and a second side.

use fyrox::{
    asset::{builtin::BuiltInResource, untyped::ResourceKind},
    core::{Uuid, uuid},
    material::shader::{Shader, ShaderResource},
    resource::gltf::material::GLTF_SHADER,
};
use std::sync::LazyLock;

/// Vertices hold how far their colour is from white, since an attribute that a mesh lacks reads as zero.
pub(super) const SHADE_LOCATION: u8 = 7;
/// The property below which a texel is not drawn.
pub(super) const ALPHA_CUTOFF: &str = "alphaCutoff";
/// With this cutoff, alpha is the share of pixels that are drawn, which is all that deferred shading allows.
pub(super) const DITHERED: f32 = -1.0;

/// Each is a piece of the engine's text, and what goes before it.
const ADDITIONS: [(&str, &str); 5] = [
    (r#"name: "parallaxCenter","#, r#"name: "alphaCutoff", kind: Float(value: 0.5)), ("#),
    ("out vec2 secondTexCoord;", "layout(location = 7) in vec4 vertexShade; out vec3 tint;"),
    ("secondTexCoord = vertexSecondTexCoord;", "tint = 1.0 - vertexShade.rgb;"),
    ("in vec2 secondTexCoord;", "in vec3 tint;"),
    (
        "// Alpha test.",
        "outColor.rgb *= tint;
        float noise = 0.01 + 0.98 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
        outColor.a = step(properties.alphaCutoff < 0.0 ? noise : properties.alphaCutoff, outColor.a);",
    ),
];
/// The side is told from the face's own slope, not its winding, which a mirror reverses.
const SECOND_SIDE: (&str, &str) = (
    "vec2 tc;",
    "vec3 facing = cross(dFdx(position), dFdy(position));
    if (dot(facing, toFragment) * dot(facing, normal) > 0.0) { tangentSpace = -tangentSpace; }",
);

/// One-sided, then two-sided.
static SHADERS: LazyLock<[BuiltInResource<Shader>; 2]> = LazyLock::new(|| {
    [
        built("TraceurModel", uuid!("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7a0"), false),
        built("TraceurModelTwoSided", uuid!("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b7a1"), true),
    ]
});

pub(super) fn all() -> &'static [BuiltInResource<Shader>] {
    &*SHADERS
}

pub(super) fn with_sides(two_sided: bool) -> ShaderResource {
    SHADERS[usize::from(two_sided)].resource()
}

fn stock_text() -> String {
    GLTF_SHADER.data_source.iter().map(|source| String::from_utf8_lossy(&source.bytes)).collect()
}

fn built(name: &str, id: Uuid, two_sided: bool) -> BuiltInResource<Shader> {
    let additions = ADDITIONS.into_iter().chain(two_sided.then_some(SECOND_SIDE));
    let text =
        additions.fold(stock_text(), |text, (place, addition)| text.replace(place, &format!("{addition} {place}")));
    let text = if two_sided { text.replace("cull_face: Some(Back)", "cull_face: None") } else { text };
    let shader = Shader::from_string(&text.replace("GLTFShader", name)).expect("the engine's version is pinned");
    BuiltInResource::new_no_source(name, ShaderResource::new_ok(id, ResourceKind::External, shader))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_addition_has_one_place_in_the_engines_shader() {
        for (place, _) in ADDITIONS.into_iter().chain([SECOND_SIDE]) {
            assert_eq!(stock_text().matches(place).count(), 1, "{place}");
        }
    }
}
