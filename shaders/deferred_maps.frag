#version 460
#extension GL_GOOGLE_include_directive : require

// As surface_maps.frag, for opaque instances that deferred_light.comp will light.

#define DEFERRED
#define MAPS
#include "surface.glsl"
