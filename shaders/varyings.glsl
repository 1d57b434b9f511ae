// From either vertex shader to surface.glsl. VARYING is `in` or `out`.

layout(location = 0) VARYING vec4 vColor;
layout(location = 1) VARYING vec2 vTexel;  // for a tile, the mesh's own uv
layout(location = 2) flat VARYING vec4 vRegion;  // for an effect, the bounds of filtering
layout(location = 3) flat VARYING uint vInfo;
layout(location = 4) flat VARYING uint vStyle;
layout(location = 5) flat VARYING vec4 vTaps;  // on the quick path: step, count, level
layout(location = 6) flat VARYING uint vBandAndCutoff;
layout(location = 7) flat VARYING float vEmission;
layout(location = 8) flat VARYING vec3 vShape;
layout(location = 9) VARYING vec2 vUv;
layout(location = 10) VARYING vec3 vPosition;
layout(location = 11) VARYING vec3 vNormal;
// Each number that a pixel reads costs as much as several sums, so the quick path packs them: the bounds of filtering
// in half texels, then the colour as half floats.
layout(location = 14) flat VARYING uvec4 vPacked;
layout(location = 13) VARYING vec2 vFringe;  // along the edge, and from 0 on it to 1 at the tips
#ifdef GAME_SHADER
layout(location = 12) VARYING vec4 vData;
#define vImageUv vTaps  // which is free, as a game's shader never takes the quick path
#endif
#include "path_varyings.glsl"

// In vInfo, for a face that shows a tile.
const uint infoTile = 0x80000000U;
// Only with this is it worth reading vTaps on the quick path.
const uint infoTaps = 0x40000000U;

#define COLOR_IS_PACKED (USES(useTexture) && !USES(useFullFilter | useTriangles))
