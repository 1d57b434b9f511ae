#version 460
#extension GL_GOOGLE_include_directive : require

layout(constant_id = 0) const int samples = 1;
layout(set = 0, binding = 0) uniform sampler2DMS depths;

// A mean would be the distance of no surface.
float nearestDepth(ivec2 at) {
    float nearest = 0.0;
    for (int i = 0; i < samples; ++i) nearest = max(nearest, texelFetch(depths, at, i).r);
    return nearest;
}

#include "distances.glsl"
