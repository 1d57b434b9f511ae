#version 460
#extension GL_GOOGLE_include_directive : require

#define RETAINED_INSTANCES
#include "mesh_inputs.glsl"
#include "mesh.glsl"
