// The sun's yaw is 1.0 and its height 0.42, in radians.
const vec3 SUN = vec3(0.7683, 0.4078, 0.4933);

// The sRGB colour of the air in a direction.
vec3 air(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction, normalize(vec3(SUN.x, 0.1, SUN.z)));
    vec3 horizon = mix(vec3(0.80, 0.62, 0.66), vec3(1.0, 0.76, 0.52), sunward * sunward);
    vec3 sky = mix(horizon, vec3(0.27, 0.41, 0.70), 1.0 - exp(-3.2 * max(direction.y, 0.0)));
    return mix(sky, vec3(0.44, 0.39, 0.54), smoothstep(0.0, 0.55, -direction.y));
}

