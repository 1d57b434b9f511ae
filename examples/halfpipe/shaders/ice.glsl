#include "ground.glsl"

void surface(inout Surface s) {
    vec2 at = groundAt(s);
    float fine = noise(at / 110.0), drift = 0.8 * noise(at / 620.0) + 0.2 * fine;
    vec3 lake = mix(vec3(0.16, 0.5, 0.8), vec3(0.5, 0.84, 0.98), 2.0 * drift) + 0.25 * stripe(fine - 0.5, 0.012);
    s.color.rgb = mix(lake, vec3(0.9, 0.93, 0.97) - 0.07 * fine, stripe(drift - 1.0, 0.54));
}
