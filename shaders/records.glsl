// What every shader can read. The layouts are those of src/graphics/frame/records.hpp and src/graphics/scene/uniforms.hpp.

#include "flags.inc"
#include "sprite_flags.inc"

// A Variant of src/graphics/programs/programs.hpp. A material's features mean what its own stages say.
layout(constant_id = 0) const uint uses = 0U;
layout(constant_id = 2) const uint viewFlags = 0U;
layout(constant_id = 3) const uint features = 0U;
layout(constant_id = 5) const uint passFlags = 0U;
#define USES(flags) ((uses & (flags)) != 0U)
#define VIEW(flags) ((viewFlags & (flags)) != 0U)
#define HAS(flags) ((features & (flags)) != 0U)
#define PASS(flags) ((passFlags & (flags)) != 0U)

struct Paint {
    vec4 uv;
    uvec2 region;
    uint info;
    uint bandAndCutoff;
    vec3 shape;
    float emission;
};

struct Light {
    vec4 vector;  // towards a directional light, with w = 0; or a position, with w = 1 / radius
    vec4 color;   // for a binned light, w is 0, or 1 more than the index of its Lamp
};

// The cascades of one light.
struct Shadows {
    mat4 toMap[4];
    vec4 splits;
    vec4 fades;    // the distance at which each starts to fade into the next
    vec4 offsets;  // along the normal
    float spacing;
    float bias;
    int count;
    int firstLayer;
};

// The colours are those of corsac::Fog and corsac::Sky.
struct LookUniforms {
    vec3 toSun;
    float curvature;
    vec3 nearSun;
    float fogCurve;
    vec3 farSun;
    float unused;
    vec3 nearAway;
    float sunCells;  // along a face of the map; 0 if it is smooth, and -1 for no map
    vec3 farAway;
    float ambientCells;  // likewise
    vec3 middle;
    uint hasSky;
    vec3 zenith;
    float sunRadius;
    vec3 glow;
    float clouds;
    vec3 sun;
    float drift;
    vec3 moon, stars, cloudLight, cloudShade;
    vec3 right, up;   // of the picture
    vec4 viewPoint;   // the eye as a homogeneous point, which for an orthographic camera is a direction
    vec4 depthTerms;  // a depth d lies (x + y d) / (z + w d) along the view axis
    mat3 toSunMap, toAmbientMap, toStars;
};

struct PhysicalUniforms {
    vec2 turn;        // the cosine and sine of the environment's angle
    float intensity;  // of its maps, with the exposure
    float blur;
    float exposure;    // as a factor, which the lights and `ambient` already have
    uint keepsColors;  // as in src/graphics/frame/physical.hpp
};

layout(set = 0, binding = 0, std140) uniform ViewBlock {
    // Nothing may read this. Where a shader branches on a block, lavapipe (Mesa 22.3) builds the block's first word into
    // it, and compiles it again each time that it is bound, unless that word is unused.
    vec4 unread;
    vec3 eye;  // like every position here, relative to `origin`
    float fogNear;
    vec3 forward;
    float fogPerUnit;  // 0 for no fog
    vec3 ambient;
    int lightCount;
    vec3 fogColor;
    int secondCaster;  // among `lights`
    vec3 origin;
    float edgeMargin;  // pixels that a smooth shape's quad must reach past its edge
    vec2 halfTarget;   // in pixels
    uint isCanvas;
    Light sun;  // black if there is none
    Light lights[8];  // the others
    Shadows shadows[2];
    uint binWords;  // in a mask of point lights
    uint binRows;   // the first word of the rows' masks
    vec4 binDepthAxis;
    vec2 binCorner;
    uint binSlices;  // the first word of the slices' masks
    uint binRanges;  // the first word of the slices' ranges
    LookUniforms look;
    // Texels of the ambient occlusion for each pixel, in x and y. At a depth d, one is z + w d wide in units of depth.
    vec4 occlusion;
    PhysicalUniforms physical;
} view;

#ifdef RETAINED_QUADS
#include "retained_quad.glsl"
#else
#define QUAD_BINDING set = 0, binding = 1
#define PAINT_BINDING set = 0, binding = 2
layout(push_constant) uniform PassBlock {
    mat4 toClip;
    vec4 toSceneCopy;  // a scale and an offset from clip space, for a material that reads the scene
    vec2 colorMapSize, emissionMapSize, normalMapSize;  // for the stages that read maps; asking a texture is as slow as a tap
    layout(offset = 120) vec2 perOwnTexel;  // one over the size of `ownTexture`
} pass;
// A quad's points count from the second, and the first takes them to the picture.
#define recordToClip pass.toClip
#define recordOrigin (VIEW(viewPerspective) ? view.origin : vec3(0.0))
#endif

layout(PAINT_BINDING, std430) readonly buffer PaintBlock { Paint paints[]; };

layout(set = 0, binding = 8) uniform sampler2DArray atlas;
layout(set = 0, binding = 15) uniform sampler2DArray tilePages;
layout(set = 1, binding = 0) uniform sampler2DArray ownTexture;
#ifdef MIXED
// src/graphics/passes/mixed_quads.cpp fills these in. `ownTexture` is the first slot.
struct BatchSlot {
    vec2 size, perTexel;
    uint key;
};
layout(constant_id = 6) const uint batchSlotCount = 1U;
layout(set = 1, binding = 1) uniform sampler2DArray moreTextures[15];
layout(set = 1, binding = 2, std140) uniform SlotBlock {
    vec4 unread;  // as in ViewBlock
    BatchSlot slots[16];
} batch;
#else
layout(set = 1, binding = 1) uniform sampler2DArray ownEmissive;
#endif

const float atlasPageSize = 1024.0;

vec4 regionOf(Paint paint) {
    return vec4(paint.region.x & 0xffffU, paint.region.x >> 16, paint.region.y & 0xffffU, paint.region.y >> 16);
}

float lastLevelOf(uint info) { return float(info >> paintLevelShift & 15U); }

bool isOwn(uint info) { return USES(useOwnTexture) && (info & paintOwn) != 0U; }

#ifdef MIXED
// The vertex stage has put the slot in place of the key.
uint batchSlotOf(uint info) { return batchSlotCount > 1U ? info & (maxBatchTextures - 1U) : 0U; }

vec2 textureSizeOf(uint info) { return isOwn(info) ? batch.slots[batchSlotOf(info)].size : vec2(atlasPageSize); }
#else
vec2 textureSizeOf(uint info) { return isOwn(info) ? vec2(textureSize(ownTexture, 0).xy) : vec2(atlasPageSize); }
#endif

// The 16-bit halves of two words. A float near 2^23 counts in ones, and converting an integer would be much slower.
vec4 halvesOf(uvec2 words) {
    return uintBitsToFloat(uvec4(words.x & 0xffffU, words.x >> 16, words.y & 0xffffU, words.y >> 16) | 0x4b000000U) - 8388608.0;
}
