(
name: "TraceurGrid",
resources: [
    (name: "properties", kind: PropertyGroup([(name: "color", kind: Vector4(value: (1.0, 1.0, 1.0, 1.0)))]), binding: 0),
    (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
    (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 3),
],
disabled_passes: ["Forward"],
passes: [(
name: "GBuffer",
draw_parameters: DrawParameters(
    cull_face: Some(Back),
    color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
    depth_write: true,
    depth_test: Some(Less),
    stencil_test: None,
    stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
    blend: None,
    scissor_box: None,
),
vertex_shader: r#"
layout(location = 0) in vec3 vertexPosition;
layout(location = 2) in vec3 vertexNormal;

out vec3 metres;
out vec3 size;
out vec3 face;
out vec3 normal;
out vec3 world;

// The grid is measured from a corner of the scaled unit cube, so it stays in metres at any size.
void main() {
    mat3 axes = mat3(fyrox_instanceData.worldMatrix);
    size = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    metres = (vertexPosition + 0.5) * size;
    face = vertexNormal;
    world = vec3(fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0));
    normal = axes * (vertexNormal / (size * size));
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
}
"#,
fragment_shader: r#"
layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outAmbient;
layout(location = 3) out vec4 outMaterial;
layout(location = 4) out uint outDecalMask;

in vec3 metres;
in vec3 size;
in vec3 face;
in vec3 normal;

// Coverage of lines at whole numbers. Lines thinner than a pixel fade, so they do not shimmer.
float lines(vec3 place, float width, vec3 inPlane) {
    vec3 pixel = max(fwidth(place), vec3(1e-5));
    vec3 away = abs(fract(place + 0.5) - 0.5);
    vec3 cover = (1.0 - smoothstep(vec3(width) - pixel, vec3(width) + pixel, away)) * min(2.0 * width / pixel, 1.0) * inPlane;
    return max(cover.x, max(cover.y, cover.z));
}

void main() {
    vec3 inPlane = 1.0 - step(0.5, abs(face));
    vec3 toEdge = min(metres, size - metres) + (1.0 - inPlane) * 1000.0;
    vec3 rims = (1.0 - smoothstep(vec3(0.018), 0.018 + fwidth(metres) + 1e-4, toEdge)) * min(0.03 / (fwidth(metres) + 1e-4), 1.0);
    float rim = max(rims.x, max(rims.y, rims.z));
    vec3 color = properties.color.rgb;
    color *= 1.0 - 0.09 * lines(metres * 4.0, 0.02, inPlane);
    color *= 1.0 - 0.26 * lines(metres, 0.012, inPlane);
    outColor = vec4(mix(color, mix(properties.color.rgb, vec3(1.0), 0.4), rim), 1.0);
    outNormal = vec4(normalize(normal) * 0.5 + 0.5, 1.0);
    outAmbient = vec4(0.0, 0.0, 0.0, 1.0);
    outMaterial = vec4(0.0, 0.9, 1.0, 1.0);
    outDecalMask = 0u;
}
"#,
),(
name: "DirectionalShadow",
draw_parameters: DrawParameters(
    cull_face: Some(Back),
    color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
    depth_write: true,
    depth_test: Some(Less),
    stencil_test: None,
    stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
    blend: None,
    scissor_box: None,
),
vertex_shader: r#"
layout(location = 0) in vec3 vertexPosition;
out vec3 world;
void main() {
    world = vec3(fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0));
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
}"#,
fragment_shader: r#"
void main() {}"#,
),(
name: "SpotShadow",
draw_parameters: DrawParameters(
    cull_face: Some(Back),
    color_write: ColorMask(red: false, green: false, blue: false, alpha: false),
    depth_write: true,
    depth_test: Some(Less),
    stencil_test: None,
    stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
    blend: None,
    scissor_box: None,
),
vertex_shader: r#"
layout(location = 0) in vec3 vertexPosition;
out vec3 world;
void main() {
    world = vec3(fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0));
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
}"#,
fragment_shader: r#"
void main() {}"#,
),(
name: "PointShadow",
draw_parameters: DrawParameters(
    cull_face: Some(Back),
    color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
    depth_write: true,
    depth_test: Some(Less),
    stencil_test: None,
    stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
    blend: None,
    scissor_box: None,
),
vertex_shader: r#"
layout(location = 0) in vec3 vertexPosition;
out vec3 world;
void main() {
    world = vec3(fyrox_instanceData.worldMatrix * vec4(vertexPosition, 1.0));
    gl_Position = fyrox_instanceData.worldViewProjection * vec4(vertexPosition, 1.0);
}"#,
fragment_shader: r#"
layout(location = 0) out float depth;
in vec3 world;
void main() { depth = distance(world, fyrox_lightData.lightPosition); }"#,
),],
)
