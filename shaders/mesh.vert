#version 460
#extension GL_GOOGLE_include_directive : require

#include "mesh_inputs.glsl"
#include "mesh.glsl"
