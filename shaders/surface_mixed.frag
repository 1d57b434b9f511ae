#version 460
#extension GL_GOOGLE_include_directive : require

// For a batch of quads that differ in clip, uniforms or large texture.

#define MIXED
#include "surface.glsl"
