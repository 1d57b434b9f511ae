// From either vertex shader to surface.glsl. VARYING is `in` or `out`. all_varyings.glsl names each again.
// The last location is 29: with the built-in outputs, that fills the 128 numbers that every device has.

layout(location = 0) VARYING vec4 vColor;
layout(location = 1) VARYING vec2 vTexel;  // for a tile, the mesh's own uv
layout(location = 2) flat VARYING vec4 vRegion;  // for an effect, the bounds of filtering
layout(location = 3) flat VARYING uint vInfo;
layout(location = 4) flat VARYING uint vStyle;
layout(location = 5) flat VARYING uint vTapStep;  // on the quick path, as half floats
layout(location = 6) flat VARYING uint vBandAndCutoff;
layout(location = 7) flat VARYING float vEmission;
layout(location = 8) flat VARYING vec3 vShape;
layout(location = 9) VARYING vec2 vUv;
layout(location = 10) VARYING vec3 vPosition;
layout(location = 11) VARYING vec3 vNormal;
// Reading one of these numbers, a division and a conversion each cost a pixel as much as eight sums. An H100 does about
// eight of them in the time that it takes to blend the pixel, so the quick path packs what it needs into seven.
// This has the bounds of filtering in half texels, then the colour as half floats.
layout(location = 14) flat VARYING uvec4 vPacked;
layout(location = 15) noperspective VARYING vec2 vQuickTexel;
layout(location = 13) VARYING vec2 vFringe;  // along the edge, and from 0 on it to 1 at the tips
#ifdef GAME_SHADER
layout(location = 12) VARYING vec4 vData;
layout(location = 16) flat VARYING vec4 vImageUv;
layout(location = 17) flat VARYING uint vImageInfo;  // on the quick path
layout(location = 19) flat VARYING uint vValueSet;
#endif
#ifdef MIXED
// The clip's left and top, and its right and bottom, in pixels; the second is 0 if no pixel needs testing.
layout(location = 18) flat VARYING uvec2 vClip;
#endif
// Of an instance's material; see material_vertex.glsl.
layout(location = 25) flat VARYING uint vMaps;
layout(location = 26) VARYING vec4 vEmissionAndNormalUv;
layout(location = 27) VARYING vec4 vRoughnessAndOcclusionUv;
layout(location = 28) VARYING vec4 vTangent;  // if the mesh has none, w is 0, and x is -1 where vNormal is reversed
layout(location = 29) flat VARYING vec4 vFinish;   // metallic, roughness, normal scale and occlusion strength
layout(location = 20) VARYING vec2 vSharedUv;  // of every map but the occlusion map, if they have one
#include "path_varyings.glsl"

// In vInfo, for a face that shows a tile.
const uint infoTile = 0x80000000U;
// On the quick path vInfo keeps a paint's page in 8 bits and these flags. It adds the number of taps after the first,
// the style's blend and kind, and the mip level in 32nds.
const uint quickKept = 0xffU | paintTextured | paintOwn | paintNearest | paintRepeatU | paintRepeatV | paintPremultiplied;
const uint quickTapsShift = 8U, quickLevelShift = 23U;
const uint quickStyleMask = 0x7c00U, quickStyleShift = 14U;

// Whether vColor is linear light, as it is in a physical view for meshes that have colours or materials.
#define COLOR_IS_LINEAR (VIEW(viewPhysical) && USES(useColors | useMaterials))
#define IS_PACKED ((uses & (useTexture | useFullFilter | useTriangles | useCustom)) == useTexture)
