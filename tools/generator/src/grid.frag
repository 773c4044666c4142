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
