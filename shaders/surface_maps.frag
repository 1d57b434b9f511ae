#version 460
#extension GL_GOOGLE_include_directive : require

// For instances in a physical view whose materials have normal, metallic-roughness or occlusion maps.

#define MAPS
#include "surface.glsl"
