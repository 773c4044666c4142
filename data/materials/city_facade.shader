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
// The sun's yaw is 1.0 and its height 0.42, in radians.
const vec3 SUN = vec3(0.7683, 0.4078, 0.4933);

// The sRGB colour of the air in a direction.
vec3 air(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction, normalize(vec3(SUN.x, 0.1, SUN.z)));
    vec3 horizon = mix(vec3(0.80, 0.62, 0.66), vec3(1.0, 0.76, 0.52), sunward * sunward);
    vec3 sky = mix(horizon, vec3(0.27, 0.41, 0.70), 1.0 - exp(-3.2 * max(direction.y, 0.0)));
    return mix(sky, vec3(0.44, 0.39, 0.54), smoothstep(0.0, 0.55, -direction.y));
}


layout(location = 0) out vec4 outColor;
layout(location = 1) out vec4 outNormal;
layout(location = 2) out vec4 outAmbient;
layout(location = 3) out vec4 outMaterial;
layout(location = 4) out uint outDecalMask;

in vec3 metres;
in vec3 size;
in vec3 face;
in vec3 normal;

float scatter(vec3 cell) {
    return fract(sin(dot(cell, vec3(12.9, 78.2, 37.7))) * 437.5);
}

// How much of a pixel is within a distance of the middle of a cell.
float within(vec2 place, vec2 reach) {
    vec2 pixel = fwidth(place) + 1e-4;
    vec2 cover = 1.0 - smoothstep(reach - pixel, reach + pixel, abs(fract(place) - 0.5));
    return cover.x * cover.y;
}

void paint() {
    vec3 color = properties.color.rgb;
    float glow = 0.0;
    if (abs(face.y) > 0.5) {
        vec2 slabs = metres.xz / 1.5;
        color = mix(vec3(0.56, 0.55, 0.57), color, 0.22) * (0.95 + 0.07 * scatter(vec3(floor(slabs), size.z)));
        color *= 0.8 + 0.2 * within(slabs, vec2(0.488));
    } else {
        // Storeys are counted down from a blank band at the top, which is what characters climb.
        float width = abs(face.x) > 0.5 ? size.z : size.x;
        float across = (abs(face.x) > 0.5 ? metres.z : metres.x) / width * max(floor(width / 2.2), 1.0);
        float below = size.y - metres.y;
        vec2 cell = vec2(across, (below - (size.y > 20.0 ? 3.0 : 0.0)) / 3.4);
        float pane = within(cell, vec2(0.27, 0.25)) * step(0.0, cell.y);
        float isLit = step(0.76, scatter(vec3(floor(cell), floor(size.y + face.x))));
        color *= 0.9 + 0.1 * within(cell, vec2(0.6, 0.47));
        color = mix(color, vec3(0.9, 0.87, 0.82), 1.0 - smoothstep(0.28, 0.3, below));
        color = mix(color, mix(vec3(0.17, 0.22, 0.32), vec3(1.0, 0.8, 0.46), isLit), pane);
        glow = pane * isLit;
    }
    outColor = vec4(color, 1.0);
    outNormal = vec4(normalize(mix(normalize(normal), -SUN, glow)) * 0.5 + 0.5, 1.0);
    outAmbient = vec4(vec3(glow), 1.0);
    outMaterial = vec4(0.0, 0.9, 1.0, 1.0);
    outDecalMask = 0u;
}

in vec3 world;

// Haze takes the place of the lit colour with one that gives its own light, and faces away from the sun.
void main() {
    paint();
    vec3 ray = world - fyrox_cameraData.position;
    float haze = 1.0 - exp(-pow(length(ray) / 190.0, 2.0)) * (1.0 - smoothstep(4.0, 50.0, -world.y));
    float own = 0.75 * haze * haze;
    outColor.rgb = mix(outColor.rgb, air(normalize(ray)), haze);
    outNormal.rgb = normalize(mix(outNormal.rgb * 2.0 - 1.0, -SUN, own)) * 0.5 + 0.5;
    outAmbient.rgb = max(outAmbient.rgb, vec3(own));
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
