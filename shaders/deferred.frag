#version 460
#extension GL_GOOGLE_include_directive : require

// As surface.frag, for opaque instances that deferred_light.comp will light.

#define DEFERRED
#include "surface.glsl"
