#version 460
#extension GL_GOOGLE_include_directive : require

#define RETAINED_INSTANCES
#include "format_inputs.glsl"
#include "mesh.glsl"
