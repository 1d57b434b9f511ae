#include "ground.glsl"

void surface(inout Surface s) {
    vec2 at = groundAt(s) / 260.0;
    float across = stripes(at.x, 0.012), along = stripes(at.y, 0.012);
    float lanes = max(stripes(4.0 * at.x, 0.012), stripes(4.0 * at.y, 0.012));
    s.color.rgb = vec3(0.05, 0.04, 0.13);
    s.emission = s.tint.rgb * (vec3(0.9, 0.5, 0.9) * max(across, along) + vec3(0.3, 0.35, 0.6) * lanes);
}
