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
