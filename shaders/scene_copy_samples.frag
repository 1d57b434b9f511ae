#version 460
#extension GL_GOOGLE_include_directive : require

layout(set = 0, binding = 0) uniform sampler2DMS depths;

#include "scene_copy.glsl"
