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
AIR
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
