// What terrain.vert and terrain.frag share. VARYING is `in` or `out`.

#include "vertex.inc"

#define DETAILS HAS(featureDetails)
#define WATER HAS(featureWater)

// Uniforms of src/kits/terrain/materials.hpp.
layout(set = 3, binding = 1, std140) uniform TerrainBlock {
    vec3 waterColor;
    float time;
    vec3 shallowColor;
    vec2 wind;
    ivec2 tiles;
} terrain;

layout(set = 3, binding = 2) uniform sampler2D strokeMap;

// Alpha is the share of the ambient light. Details are lit and fogged already, and alpha is what the fog leaves.
layout(location = 0) VARYING vec4 vColor;
// The colour of steep ground, and its glow. For details, the unlit colour and the strokes' scale upwards;
// for water, x is its depth.
layout(location = 1) VARYING vec4 vSide;
layout(location = 2) VARYING vec3 vPosition;
layout(location = 3) VARYING vec3 vNormal;
// A place in the world, which repeats after a few thousand blocks. For details, a place on the quad and the
// strokes' scale across it.
layout(location = 4) VARYING vec3 vWorld;
layout(location = 5) flat VARYING ivec3 vKindInfoPaint;
layout(location = 11) flat VARYING float vShadowLift;  // of a detail, as in lamps.glsl
#ifdef GAME_SHADER
layout(location = 6) VARYING vec4 vData;
layout(location = 7) VARYING vec4 vTint;
layout(location = 8) VARYING vec2 vShift;  // of the uv
// The light and the fog's colour of a detail, which the game's `surface` comes before.
layout(location = 9) VARYING vec3 vLight;
layout(location = 10) VARYING vec3 vFog;
#endif

// Oblong strokes that lie over each other, a few dozen across: the way to the middle of the one on top, and its chance.
vec3 strokeAt(vec2 uv) { return textureLod(strokeMap, uv, 0.0).xyz; }

// Of the colour of what glows.
const float glowFactor = 1.6;

// How much of the ambient light arrives. Caves keep more of the blue, so that they are dim rather than grey.
vec3 openSky(float sky) { return albedoOf(1.0 - (1.0 - sky) * vec3(0.85, 0.8, 0.45)); }

// `ambient` is set to the ambient light under an open sky.
vec3 terrainLight(vec3 position, vec3 normal, float sky, float glow, out vec3 ambient) {
    ambient = vec3(0.0);
    if (!VIEW(viewLights)) return vec3(1.0);
    Facing facing = facingOf(normal);
    ambient = ambientLight(facing) * ambientOcclusion();
    vec3 light = directLight(position, normal, facing) + ambient * openSky(sky);
    return mix(light, emittedLight(vec3(glowFactor)), glow);
}
