//! The engine's glTF shader, with what it leaves out: vertex colours, alpha modes, emission on any surface, a second
//! set of texture coordinates and a second side.

use fyrox::{
    asset::{builtin::BuiltInResource, untyped::ResourceKind},
    core::{Uuid, uuid},
    material::shader::{Shader, ShaderResource},
    resource::gltf::material::GLTF_SHADER,
    scene::mesh::buffer::{VertexAttributeDataType, VertexAttributeDescriptor, VertexAttributeUsage},
};
use std::sync::LazyLock;

/// Vertices hold how far their colour is from white, and then their alpha, since an attribute that a mesh lacks reads as
/// (0, 0, 0, 1).
pub(crate) const SHADE_ATTRIBUTE: VertexAttributeDescriptor = VertexAttributeDescriptor {
    usage: VertexAttributeUsage::Color,
    data_type: VertexAttributeDataType::U8,
    size: 4,
    divisor: 0,
    shader_location: 7,
    normalized: true,
};
/// The property below which a texel is not drawn.
pub(super) const ALPHA_CUTOFF: &str = "alphaCutoff";
/// With this cutoff, alpha is the share of pixels that are drawn, which is all that deferred shading allows.
pub(super) const DITHERED: f32 = -1.0;

pub(super) const SECOND_TEXEL_LOCATION: u8 = 8;
/// The property with a bit for each picture that lies on the second coordinates.
pub(super) const ON_SECOND_TEXELS: &str = "onSecondTexels";
/// The property for the share of its own colour that a surface gives off.
pub(crate) const SELF_LIGHT: &str = "selfLight";

/// Each is a piece of the engine's text, and what goes before it.
const ADDITIONS: [(&str, &str); 6] = [
    (
        r#"name: "parallaxCenter","#,
        r#"name: "alphaCutoff", kind: Float(value: 0.5)),
        (name: "selfLight", kind: Float(value: 0.0)),
        (name: "onSecondTexels", kind: UInt(value: 0)), ("#,
    ),
    (
        "out vec2 secondTexCoord;",
        "layout(location = 7) in vec4 vertexShade; out vec4 tint;
        layout(location = 8) in vec2 vertexOtherTexel; out vec2 otherTexel;",
    ),
    (
        "secondTexCoord = vertexSecondTexCoord;",
        "tint = S_SRGBToLinear(vec4(1.0 - vertexShade.rgb, vertexShade.a)); otherTexel = vertexOtherTexel;",
    ),
    (
        "in vec2 secondTexCoord;",
        "in vec4 tint; in vec2 otherTexel;
        vec2 texelOf(uint slot, vec2 first) { return (properties.onSecondTexels >> slot & 1u) == 0u ? first : otherTexel; }
        vec3 toSRGB(vec3 linear) {
            return mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
        }",
    ),
    (
        "// Alpha test.",
        "vec4 albedo = S_SRGBToLinear(properties.diffuseColor) * S_SRGBToLinear(texture(diffuseTexture, tc)) * tint;
        float noise = 0.01 + 0.98 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
        outColor.a = step(properties.alphaCutoff < 0.0 ? noise : properties.alphaCutoff, albedo.a);",
    ),
    // The renderer multiplies emission by the diffuse colour, so a surface gets as much of that as its glow needs.
    (
        "outDecalMask = properties.layerIndex;",
        "vec3 bump = texture(normalTexture, texelOf(2u, tc)).xyz * 2.0 - 1.0;
        outNormal.xyz = normalize(tangentSpace * bump) * 0.5 + 0.5;
        vec4 finish = texture(metallicRoughnessTexture, texelOf(3u, tc));
        vec3 glow = properties.emissionStrength * S_SRGBToLinear(texture(emissionTexture, texelOf(1u, tc))).rgb;
        glow = min(glow, vec3(1.0));
        float brightest = max(glow.r, max(glow.g, glow.b));
        float metallic = min(properties.metallicFactor * finish.b, 1.0 - brightest);
        float occlusion = max(texture(aoTexture, texelOf(4u, tc)).r, step(0.004, brightest));
        outMaterial.xyz = vec3(metallic, properties.roughnessFactor * finish.g, occlusion);
        vec3 needed = glow / max(1.0 - metallic, 1e-4);
        albedo.rgb = max(albedo.rgb, needed);
        outColor.rgb = toSRGB(albedo.rgb);
        outAmbient.rgb = needed / max(albedo.rgb, 1e-4) + properties.selfLight + texture(lightmapTexture, secondTexCoord).rgb;",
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

pub(crate) fn model_shader(two_sided: bool) -> ShaderResource {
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
