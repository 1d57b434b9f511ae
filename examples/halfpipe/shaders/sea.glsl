#include "ground.glsl"

void surface(inout Surface s) {
    vec2 at = groundAt(s);
    float reef = noise(at / 900.0), swell = noise(at / 70.0 + 0.3 * time), ripple = noise(at / 26.0 - 0.5 * time);
    float waves = 0.6 * swell + 0.4 * ripple, shine = glare(s, 36.0);
    s.color.rgb = mix(vec3(0.04, 0.36, 0.62), vec3(0.08, 0.78, 0.76), smoothstep(0.35, 0.8, reef + 0.1 * swell));
    s.emission = vec3(0.1, 0.14, 0.18) * stripe(waves - 0.62, 0.025);
    s.emission += vec3(1.0, 0.62, 0.3) * (0.3 * shine + smoothstep(0.0, 0.04, waves - 0.92 + 0.5 * shine));
}
