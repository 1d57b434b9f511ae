#version 460
#extension GL_GOOGLE_include_directive : require

#define SLOTS 16
#include "slots.glsl"
