#version 460
#extension GL_GOOGLE_include_directive : require

layout(set = 0, binding = 13) uniform sampler2DArray sceneDepth;
ivec3 depthSize() { return textureSize(sceneDepth, 0); }

#include "distortion.glsl"
