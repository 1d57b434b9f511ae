#include "ground.glsl"

void surface(inout Surface s) {
    vec2 at = groundAt(s);
    float fine = noise(at / 85.0 + 0.08 * time), flow = 0.75 * noise(at / 520.0) + 0.25 * fine;
    float river = 1.0 - smoothstep(0.0, 0.11, abs(flow - 0.5));
    s.color.rgb = vec3(0.13, 0.08, 0.11) * (0.7 + 0.6 * fine);
    s.emission = vec3(1.2, 0.22, 0.03) * (river + 0.6 * stripe(fine - 0.5, 0.014)) + vec3(0.3, 0.6, 0.12) * river * river * river;
}
