// What terrain.vert and terrain.frag share. VARYING is `in` or `out`. A run of ranges is of one sort: with useCutout
// it is fringes and grass, with useBlending it is water, and otherwise it is solid.

#include "terrain.inc"

#define DETAILS USES(useCutout)
#define WATER USES(useBlending)
#define SOLID !USES(useCutout | useBlending)

// Alpha is the share of the ambient light. Details are lit and fogged already, and alpha is what the fog leaves.
layout(location = 0) VARYING vec4 vColor;
// The colour of steep ground, and its glow. For details, the unlit colour and the height; for water, x is its depth.
layout(location = 1) VARYING vec4 vSide;
layout(location = 2) VARYING vec3 vPosition;
layout(location = 3) VARYING vec3 vNormal;
// A place in the world, which repeats after a few thousand blocks. For details, a place on the quad and its width.
layout(location = 4) VARYING vec3 vWorld;
layout(location = 5) flat VARYING ivec3 vKindInfoPaint;

// Oblong strokes that lie over each other, a few dozen across: the way to the middle of the one on top, and its chance.
vec3 strokeAt(vec2 uv) { return textureLod(brushTexture, vec3(uv, 1.0), 0.0).xyz; }

// src/terrain/drawing.cpp fills these in, after the paint of the texture.
float timeOf(uint paint) { return paints[paint + 1U].uv.z; }
vec2 windOf(uint paint) { return paints[paint + 1U].uv.xy; }
vec3 waterColorOf(uint paint) { return paints[paint + 1U].shape; }
vec3 shallowColorOf(uint paint) { return paints[paint].shape; }
ivec2 tilesOf(uint paint) { return ivec2(regionOf(paints[paint + 1U]).xy); }

vec3 terrainLight(vec3 position, vec3 normal, float sky, float glow) {
    if (!USES(useLights)) return vec3(1.0);
    // Caves keep more of the blue, so that they are dim rather than grey.
    vec3 light = lightAt(position, normal) - ambientLight(normal) * (1.0 - sky) * vec3(0.85, 0.8, 0.45);
    return mix(light, vec3(1.6), glow);
}
