#version 460
#extension GL_GOOGLE_include_directive : require

// Shows a finished picture, pixel for pixel.

#include "screen.glsl"

layout(set = 2, binding = 1) uniform sampler2DArray picture;

vec4 screenColor() { return texelFetch(picture, ivec3(screenPixel(), 0), 0); }
