#version 460
#extension GL_GOOGLE_include_directive : require

// As surface_whole_maps.frag, for opaque instances that deferred_light.comp will light.

#define DEFERRED
#define MAPS
#define WHOLE_MAPS
#include "surface.glsl"
