// Scenery from view/solids.lua: u is a quarter of a face's glow, and v says that it has windows.

#include "common.glsl"

void vertex(inout Vertex v) { v.data.xyz = v.local; }

void surface(inout Surface s) {
    s.emission = s.color.rgb * (4.0 * s.uv.x);
    if (s.uv.y < 0.5) return;
    vec2 at = vec2((s.data.x + s.data.z) / 15.0, s.data.y / 17.0);
    float pane = stripes(at.x - 0.5, 0.33) * stripes(at.y - 0.5, 0.22), room = chance(floor(at));
    float lit = mix(step(0.62, room), 0.3, smoothstep(0.4, 1.0, fwidth(at.x)));
    s.emission = mix(vec3(0.3, 0.7, 1.0), vec3(1.0, 0.75, 0.45), step(0.5, chance(floor(at.yy / 3.0)))) * pane * lit;
}
