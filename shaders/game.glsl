// What a game's shader sees; docs/shaders.md describes it. Its text follows the stage's own, and src/graphics/glsl/names.cpp
// lists the names that the two share. Needs sampling.glsl.

// A SamplerRecord of src/graphics/frame/program.hpp. The game spells it sampler2D.
struct Sampler2D {
    vec4 corsacSamplerUv;
    vec4 corsacSamplerRegion;
    uint corsacSamplerInfo;
    uint corsacSamplerBandRows;
};

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec4 data;
    vec3 local;
    vec3 eye;
};

struct Surface {
    vec4 color;
    vec3 normal;
    vec3 emission;
    vec2 uv;
    vec3 position;
    vec4 tint;
    vec4 data;
    Sampler2D image;
    vec2 pixel;
    vec3 eye;
    vec4 color2, color3, color4, color5, color6, color7, color8;
};

struct Post {
    vec4 color;
    vec2 uv;
    Sampler2D image;
    vec2 pixel;
    vec2 size;
};

void vertex(inout Vertex v);
void surface(inout Surface s);
void post(inout Post p);

// The textures outside the atlas fill the first slots.
layout(constant_id = 1) const uint slotCount = 0U;
layout(set = 2, binding = 1) uniform sampler2DArray slot1;
layout(set = 2, binding = 2) uniform sampler2DArray slot2;
layout(set = 2, binding = 3) uniform sampler2DArray slot3;
layout(set = 2, binding = 4) uniform sampler2DArray slot4;
layout(set = 2, binding = 5) uniform sampler2DArray slot5;
layout(set = 2, binding = 6) uniform sampler2DArray slot6;
layout(set = 2, binding = 7) uniform sampler2DArray slot7;
layout(set = 2, binding = 8) uniform sampler2DArray slot8;

// Some devices cannot index an array of textures.
#define EACH_SLOT(apply) apply(1) apply(2) apply(3) apply(4) apply(5) apply(6) apply(7) apply(8)

vec2 sizeOfSlot(uint slot, uint info) {
    vec2 size = textureSizeOf(info);
#define TRY_SIZE(n) if (slotCount >= n && slot == n) size = vec2(textureSize(slot##n, 0).xy);
    EACH_SLOT(TRY_SIZE)
    return size;
}

vec4 fetchSlot(uint slot, uint info, vec2 size, vec2 texel, float level) {
#define TRY_FETCH(n) if (slotCount >= n && slot == n) return textureLod(slot##n, vec3(texel / size, 0.0), level);
    EACH_SLOT(TRY_FETCH)
    return fetch(ownTexture, info, size, texel, level);
}

// As sampleFully, but with one fetch in a loop. A driver writes this out for each texture() in a game's text, and each
// fetch for each slot, and lavapipe takes minutes to compile a few hundred of them.
vec4 sampleSlot(Sampler2D image, vec2 texel, vec2 dx, vec2 dy) {
    uint info = image.corsacSamplerInfo, slot = isOwn(info) ? info & paintPageMask : 0U;
    vec2 size = sizeOfSlot(slot, info);
    Reading r = readingOf(size, texel, dx, dy, image.corsacSamplerRegion, info, float(image.corsacSamplerBandRows));
    vec4 sum = vec4(0.0);
    // Four steps for each tap, of which it needs the last three only on a seam.
    for (int i = 0; i < 4 * int(r.taps.z);) {
        vec2 over, inside = placeOfTap(r, info, float(i >> 2) + 0.5 - r.taps.z / 2.0, over);
        bvec2 far = bvec2(i & 1, i & 2);
        vec2 share = shareOfOpposite(r, over), weights = mix(1.0 - share, share, far);
        sum += weights.x * weights.y * fetchSlot(slot, info, size, mix(inside, oppositeEdge(r, over), far), r.taps.w);
        i += any(r.repeats) && over != vec2(0.0) ? 1 : 4;
    }
    return sum / r.taps.z;
}

// `dx` and `dy` are in texels.
vec4 sampleForGame(Sampler2D image, vec2 uv, vec2 dx, vec2 dy) {
    if ((image.corsacSamplerInfo & paintTextured) == 0U) return vec4(1.0);
    vec4 color = sampleSlot(image, image.corsacSamplerUv.xy + uv * image.corsacSamplerUv.zw, dx, dy);
    return (image.corsacSamplerInfo & paintPremultiplied) != 0U ? color : unmultiplied(color);
}

vec4 textureLod(Sampler2D image, vec2 uv, float level) {
    return sampleForGame(image, uv, vec2(exp2(level), 0.0), vec2(0.0, exp2(level)));
}

vec4 textureGrad(Sampler2D image, vec2 uv, vec2 dx, vec2 dy) {
    return sampleForGame(image, uv, dx * image.corsacSamplerUv.zw, dy * image.corsacSamplerUv.zw);
}

vec4 texture(Sampler2D image, vec2 uv, float bias) {
#ifdef FRAGMENT_STAGE
    return textureGrad(image, uv, dFdx(uv) * exp2(bias), dFdy(uv) * exp2(bias));
#else
    return textureLod(image, uv, 0.0);
#endif
}

vec4 texture(Sampler2D image, vec2 uv) { return texture(image, uv, 0.0); }

ivec2 textureSize(Sampler2D image, int level) { return max(ivec2(round(abs(image.corsacSamplerUv.zw))) >> level, 1); }

vec4 textureOffset(Sampler2D image, vec2 uv, ivec2 by) { return texture(image, uv + vec2(by) / vec2(textureSize(image, 0))); }

vec4 texelFetch(Sampler2D image, ivec2 at, int level) {
    return textureLod(image, (vec2(at) + 0.5) / vec2(textureSize(image, level)), float(level));
}

#ifndef FRAGMENT_STAGE
// The game sees world positions. Only the change is taken back, so that a scene far from the origin keeps its precision.
void runGameVertex(inout vec3 position, inout vec3 normal, inout vec2 uv, inout vec4 color, vec3 local) {
    precise vec3 world = position + view.origin;
    Vertex v = Vertex(world, normal, uv, color, vec4(0.0), local, view.eye + view.origin);
#ifdef GAME_VERTEX
    vertex(v);
#endif
    precise vec3 moved = v.position - world;
    position += moved;
    normal = v.normal;
    uv = v.uv;
    color = v.color;
    vData = v.data;
}
#endif
