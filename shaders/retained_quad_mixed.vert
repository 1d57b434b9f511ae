#version 460
#extension GL_GOOGLE_include_directive : require

#define MIXED
#define RETAINED_QUADS
#include "quad.glsl"
