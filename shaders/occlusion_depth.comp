#version 460
#extension GL_GOOGLE_include_directive : require

// Brings the depth of a picture to the size of its ambient occlusion, as if it had been drawn at that size.

#include "depth_slope.glsl"
#include "occlusion.glsl"

vec2 occlusionAt(ivec2 at) {
    vec2 middle = (vec2(at) + 0.5) * vec2(textureSize(source, 0)) / vec2(imageSize(result));
    ivec2 pixel = ivec2(middle);
    float depth = sourceAt(pixel).x;
    if (depth <= 0.0) return vec2(0.0);
    return vec2(depth + dot(depthSlopeAt(source, pixel), middle - vec2(pixel) - 0.5), 0.0);
}
