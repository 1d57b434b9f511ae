#version 460
#extension GL_GOOGLE_include_directive : require

// As surface_maps.frag, where the colour and emission maps are whole images too, which their samplers can filter, and
// where all maps but the occlusion map are read at one place.

#define MAPS
#define WHOLE_MAPS
#include "surface.glsl"
