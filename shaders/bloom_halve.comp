#version 460
#extension GL_GOOGLE_include_directive : require

// Blurs a picture into one of about half its size, and in the first such pass keeps only its bright light.

#include "compute.glsl"

layout(set = 1, binding = 0, std140) uniform HalveBlock { float threshold; };
layout(set = 1, binding = 1) uniform sampler2DArray source;

vec3 lightAt(vec2 uv) {
    vec4 color = tap(source, uv);
    if (!DOES(postThreshold)) return color.rgb;
    if (DOES(postFloat)) color = tamed(color);
    // So that a glow is alike in either kind of shading, and no single highlight floods the picture.
    if (DOES(postLinear)) color.rgb = toDisplay(min(color.rgb, 256.0));
    return color.rgb * max(1.0 - threshold / max(peakOf(color.rgb), 1e-6), 0.0);
}

vec3 pixelAt(vec2 uv) {
    // At exactly half the size, four filtered taps weigh 4x4 texels by 1, 3, 3, 1.
    vec2 reach = 0.375 * target.perPixel, across = vec2(reach.x, -reach.y);
    return 0.25 * (lightAt(uv - reach) + lightAt(uv + reach) + lightAt(uv - across) + lightAt(uv + across));
}
