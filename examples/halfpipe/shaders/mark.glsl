// Boost pads, charging strips and hazards.

#include "common.glsl"

uniform int kind;
uniform vec3 color;
uniform float time;

void surface(inout Surface s) {
    float side = abs(s.uv.x - 0.5), along = s.uv.y, lit;
    if (kind == 1)
        lit = stripes(along + 0.7 * side - 2.0 * time, 0.24);
    else if (kind == 2)
        lit = 0.25 + 0.5 * stripes(2.0 * along - 3.0 * time, 0.14) * stripe(side, 0.3);
    else
        lit = 0.85 * max(stripes(along + 0.9 * side, 0.08), stripes(along - 0.9 * side, 0.08));
    lit = max(lit, stripe(side - 0.5, 0.06));
    s.color.rgb = color * 0.12;
    s.emission = color * (0.18 + 1.35 * lit);
}
