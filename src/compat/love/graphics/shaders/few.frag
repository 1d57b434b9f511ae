#version 460
#extension GL_GOOGLE_include_directive : require

#define SLOTS 4
#include "slots.glsl"
