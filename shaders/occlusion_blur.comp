#version 460
#extension GL_GOOGLE_include_directive : require

// Takes the mean of one whole pattern of occlusion_horizons.comp, over those texels that lie on the same surface.

#include "occlusion.glsl"

float slopeAlong(ivec2 at, float depth, ivec2 by) {
    return slopeOf(vec2(sourceAt(at - by).y, sourceAt(at - 2 * by).y), depth, vec2(sourceAt(at + by).y, sourceAt(at + 2 * by).y)).x;
}

vec2 occlusionAt(ivec2 at) {
    float depth = sourceAt(at).y;
    if (depth <= 0.0) return vec2(1.0, depth);
    vec2 slope = vec2(slopeAlong(at, depth, ivec2(1, 0)), slopeAlong(at, depth, ivec2(0, 1)));
    float tolerance = 5.0 * texelDepthAt(depth) + 0.5 * (abs(slope.x) + abs(slope.y));
    vec2 sum = vec2(0.0);
    for (int y = -2; y <= 2; ++y)
        for (int x = -2; x <= 2; ++x) {
            vec2 texel = sourceAt(at + ivec2(x, y));
            float miss = abs(texel.y - depth - dot(slope, vec2(x, y))) / tolerance;
            // The two rims are the same column or row of the pattern.
            float weight = (abs(x) == 2 ? 0.5 : 1.0) * (abs(y) == 2 ? 0.5 : 1.0) * clamp(2.0 - miss, 0.0, 1.0);
            if (texel.y > 0.0) sum += vec2(abs(texel.x), 1.0) * (texel.x < 0.0 ? 0.02 * weight : weight);
        }
    return vec2(sum.y > 0.0 ? pow(max(sum.x / sum.y, 1e-6), occlusion.intensity) : 1.0, depth);
}
