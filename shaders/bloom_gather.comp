#version 460
#extension GL_GOOGLE_include_directive : require

// Adds blurs of several sizes into one glow.

#include "compute.glsl"

layout(set = 1, binding = 0, std140) uniform GatherBlock { vec4 levels[glowLevels]; };  // width, height, weight
layout(set = 1, binding = 1) uniform sampler2DArray level0;
layout(set = 1, binding = 2) uniform sampler2DArray level1;
layout(set = 1, binding = 3) uniform sampler2DArray level2;
layout(set = 1, binding = 4) uniform sampler2DArray level3;
layout(set = 1, binding = 5) uniform sampler2DArray level4;
layout(set = 1, binding = 6) uniform sampler2DArray level5;

// A cubic B-spline from four filtered taps (Sigg and Hadwiger, GPU Gems 2, chapter 20), which hides the texels.
vec3 smoothly(sampler2DArray image, vec4 level, vec2 uv) {
    vec2 at = uv * level.xy - 0.5, cell = floor(at), t = at - cell, s = 1.0 - t;
    vec2 w0 = s * s * s / 6.0, w3 = t * t * t / 6.0, w1 = 2.0 / 3.0 - t * t + 3.0 * w3;
    vec2 second = 1.0 - w0 - w1;
    vec2 a = (cell - 0.5 + w1 / (w0 + w1)) / level.xy, b = (cell + 1.5 + w3 / second) / level.xy;
    return level.z * mix(mix(tap(image, a).rgb, tap(image, vec2(b.x, a.y)).rgb, second.x),
                         mix(tap(image, vec2(a.x, b.y)).rgb, tap(image, b).rgb, second.x), second.y);
}

// `variant` is the count of levels.
vec3 pixelAt(vec2 uv) {
    vec3 sum = smoothly(level0, levels[0], uv);
    if (variant > 1U) sum += smoothly(level1, levels[1], uv);
    if (variant > 2U) sum += smoothly(level2, levels[2], uv);
    if (variant > 3U) sum += smoothly(level3, levels[3], uv);
    if (variant > 4U) sum += smoothly(level4, levels[4], uv);
    if (variant > 5U) sum += smoothly(level5, levels[5], uv);
    return sum;
}
