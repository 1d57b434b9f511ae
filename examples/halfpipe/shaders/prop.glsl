// Scenery from view/solids.lua: u is a quarter of a face's glow, and v is 1 for windows and eighths for stone.

#include "common.glsl"

void vertex(inout Vertex v) { v.data.xyz = v.local; }

// Beds of rock that wander a little, each of its own shade, crossed by dark streaks where water has run.
vec3 stone(vec3 at, float pixel) {
    float along = at.x + 1.3 * at.z, bed = at.y / 19.0 + 1.8 * noise(vec2(along / 90.0, at.y / 70.0));
    float shade = chance(vec2(floor(bed), 3.0)) - 0.5, streak = noise(vec2(along / 11.0, at.y / 110.0));
    float seam = stripe(fract(bed + 0.5) - 0.5, 0.04, pixel / 19.0) * noise(vec2(along / 40.0, floor(bed + 0.5)));
    vec3 detail = (1.0 + shade * vec3(0.34, 0.42, 0.36)) * (1.08 - 0.25 * smoothstep(0.5, 0.8, streak) - 0.25 * seam);
    return mix(detail, vec3(1.0), smoothstep(4.0, 14.0, pixel));
}

void surface(inout Surface s) {
    s.emission = s.color.rgb * (4.0 * s.uv.x);
    float pixel = length(fwidth(s.data.xyz));
    if (s.uv.y > 0.06 && s.uv.y < 0.5) s.color.rgb *= stone(s.data.xyz, pixel);
    if (s.uv.y > 0.19 && s.uv.y < 0.5) {
        vec2 at = vec2(s.data.x + 1.3 * s.data.z, 2.0 * s.data.y);
        float level = s.normal.y + 0.55 * noise(at / 120.0) + 0.3 * noise(at / 35.0) + 0.1 * noise(at / 11.0);
        vec3 cover = s.uv.y < 0.31 ? vec3(0.96, 0.98, 1.0) : vec3(0.24, 0.66, 0.42);
        s.color.rgb = mix(s.color.rgb, cover, smoothstep(0.0, 0.01 + 0.01 * pixel, level - 1.02));
    }
    if (s.uv.y < 0.5) return;
    vec2 at = vec2((s.data.x + s.data.z) / 15.0, s.data.y / 17.0);
    float pane = stripes(at.x - 0.5, 0.33) * stripes(at.y - 0.5, 0.22), room = chance(floor(at));
    float lit = mix(step(0.62, room), 0.3, smoothstep(0.4, 1.0, fwidth(at.x)));
    s.emission = mix(vec3(0.3, 0.7, 1.0), vec3(1.0, 0.75, 0.45), step(0.5, chance(floor(at.yy / 3.0)))) * pane * lit;
}
