(
    name: "TraceurSky",
    resources: [
        (name: "fyrox_cameraData", kind: PropertyGroup([]), binding: 0),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "SpotShadow", "PointShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                depth_test: Some(LessOrEqual),
                stencil_test: None,
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                blend: None,
                scissor_box: None,
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 vertexPosition;
                out vec3 ray;
                // The box stays round the camera, at the far plane.
                void main() {
                    ray = vertexPosition;
                    gl_Position = (fyrox_cameraData.viewProjectionMatrix * vec4(vertexPosition, 0.0)).xyww;
                }"#,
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


                in vec3 ray;
                out vec4 FragColor;
                void main() {
                    vec3 direction = normalize(ray);
                    vec2 aloft = direction.xz / (abs(direction.y) + 0.12);
                    float streaks = sin(0.8 * aloft.x + 1.6 * sin(1.7 * aloft.y)) * sin(3.6 * aloft.y + 0.9 * sin(1.3 * aloft.x) + 0.3 * sin(5.1 * aloft.x));
                    float cloud = smoothstep(0.25, 0.95, streaks) * smoothstep(0.03, 0.2, direction.y);
                    float near = max(dot(direction, SUN), 0.0);
                    vec3 color = S_SRGBToLinear(vec4(mix(air(direction), vec3(1.0, 0.8, 0.72), 0.38 * cloud), 1.0)).rgb;
                    FragColor = vec4(color + vec3(1.0, 0.7, 0.35) * (0.5 * pow(near, 40.0) + 6.0 * smoothstep(0.9993, 0.9996, near)), 1.0);
                }"#,
        ),
    ],
)
