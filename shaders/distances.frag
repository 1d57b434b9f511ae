#version 460
#extension GL_GOOGLE_include_directive : require

layout(set = 0, binding = 0) uniform sampler2D depths;

float nearestDepth(ivec2 at) { return texelFetch(depths, at, 0).r; }

#include "distances.glsl"
