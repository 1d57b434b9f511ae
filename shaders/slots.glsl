// Reading a texture that may be any of several. Slot 0 stands for the atlas and the batch's own textures, and the others
// for the uniforms of a game's shader. Needs sampling.glsl.

#ifndef SLOTS_GLSL
#define SLOTS_GLSL

#ifdef GAME_SHADER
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

// Some devices cannot index an array of textures. Samplers of other kinds take the bindings of the last slots, and the
// macro then comes with the shader.
#ifndef EACH_SLOT
#define EACH_SLOT(apply) apply(1) apply(2) apply(3) apply(4) apply(5) apply(6) apply(7) apply(8)
#endif
#else
#define EACH_SLOT(apply)
#endif

// It has no branch, so that a compiler works it out once for all of a shader's reads of one texture.
vec2 sizeOfSlot(uint slot, uint info) {
    vec2 size = vec2(atlasPageSize);
    if (USES(useOwnTexture)) size = mix(size, textureSizeOf(info | paintOwn), bvec2((info & paintOwn) != 0U));
#ifndef MIXED
    if (USES(useLargeTiles)) size = mix(size, vec2(textureSize(tilePages, 0).xy), bvec2((info & paintStraight) == paintLargeTile));
#endif
#define TRY_SIZE(n) if (slotCount >= n) size = mix(size, vec2(textureSize(slot##n, 0).xy), bvec2(slot == n));
    EACH_SLOT(TRY_SIZE)
    return size;
}

// `at` is a uv and a page.
vec4 fetchSlot(uint slot, uint info, vec3 at, float level) {
#define TRY_FETCH(n) if (slotCount >= n && slot == n) return textureLod(slot##n, at, level);
    EACH_SLOT(TRY_FETCH)
#ifdef MIXED
    if (isOwnInDraw(info)) return multipliedTexel(fetchFromBatch(info, at.xy, level), info);
#else
    if (isOwnInDraw(info)) return multipliedTexel(textureLod(ownTexture, at, level), info);
    if (USES(useLargeTiles) && (info & paintLargeTile) != 0U) return textureLod(tilePages, at, level);
#endif
    return textureLod(atlas, at, level);
}

// Whether readingOf would give one tap of the first level, away from any seam.
bool takesOneTap(vec2 dx, vec2 dy, uint info, uint bandRows) {
    if (!USES(useManyTaps)) return true;
    bool shrinks = (info & 15U << paintLevelShift) != 0U && max(dot(dx, dx), dot(dy, dy)) > 1.02;
    return !shrinks && bandRows == 0U && (samplerWraps(info) || !any(repeatsOf(info)));
}

// As sampleFully, but with one fetch in a loop. A driver writes this out for each texture() in a game's text, and each
// fetch for each slot, and lavapipe takes minutes to compile a few hundred of them.
vec4 sampleSlot(uint slot, vec2 texel, vec2 dx, vec2 dy, vec4 region, uint info, uint bandRows) {
    vec2 size = sizeOfSlot(slot, info), perTexel = 1.0 / size;
    float page = isOwnInDraw(info) ? 0.0 : float(info & paintPageMask);
    vec4 bounds = region + vec4(0.5, 0.5, -0.5, -0.5);
    if (USES(useRepeats)) bounds = mix(bounds, openedBounds(bounds, info), bvec4((info & paintSamplerWraps) != 0U));
    if (takesOneTap(dx, dy, info, bandRows)) {
        if (USES(useNearest) && (info & paintNearest) != 0U) texel = floor(texel) + 0.5;
        return fetchSlot(slot, info, vec3(clamp(texel, bounds.xy, bounds.zw) * perTexel, page), 0.0);
    }
    Reading r = readingOf(size, texel, dx, dy, region, info, float(bandRows));
    vec4 sum = vec4(0.0);
    // Four steps for each tap, of which it needs the last three only on a seam.
    for (int i = 0; i < 4 * int(r.taps.z);) {
        vec2 over, inside = placeOfTap(r, info, float(i >> 2) + 0.5 - r.taps.z / 2.0, over);
        bvec2 far = bvec2(i & 1, i & 2);
        vec2 share = shareOfOpposite(r, over), weights = mix(1.0 - share, share, far);
        sum += weights.x * weights.y * fetchSlot(slot, info, vec3(mix(inside, oppositeEdge(r, over), far) * perTexel, page), r.taps.w);
        i += any(r.repeats) && over != vec2(0.0) ? 1 : 4;
    }
    return sum / r.taps.z;
}

#endif
