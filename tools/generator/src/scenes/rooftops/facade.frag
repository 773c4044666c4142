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

void main() {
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
