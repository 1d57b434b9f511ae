// Reading a paint's texels, which are multiplied by their alpha. See footprint.glsl.

// As isOwn, and known when the pipeline is compiled unless the draw has both kinds. It needs all of its paints' `uses`.
bool isOwnInDraw(uint info) { return USES(useOwnTexture) && (!USES(useAtlas) || (info & paintOwn) != 0U); }

// A compressed texture with alpha is stored as its file has it. Drawing one always blends, unless only alpha counts.
vec4 multipliedTexel(vec4 color, uint info) {
    if (!USES(useBlending) || !USES(useOwnTexture)) return color;
    return vec4(color.rgb * mix(1.0, color.a, (info & paintStraight) == paintStraight), color.a);
}

#ifdef MIXED
// Some devices cannot index an array of textures.
vec4 fetchFromBatch(uint info, vec2 uv, float level) {
    uint slot = batchSlotOf(info);
    vec3 at = vec3(uv, 0.0);
#define IN_SLOT(n) textureLod(moreTextures[n - 1], at, level)
#define BY_BIT(bit, set, clear) (batchSlotCount > bit && (slot & bit) != 0U ? set : clear)
#define IN_TWO(n) BY_BIT(1U, IN_SLOT(n + 1), IN_SLOT(n))
#define IN_FOUR(n) BY_BIT(2U, IN_TWO(n + 2), IN_TWO(n))
    return BY_BIT(8U, BY_BIT(4U, IN_FOUR(12), IN_FOUR(8)),
                  BY_BIT(4U, IN_FOUR(4), BY_BIT(2U, IN_TWO(2), BY_BIT(1U, IN_SLOT(1), textureLod(ownTexture, at, level)))));
}
#endif

vec4 fetch(sampler2DArray own, uint info, vec2 size, vec2 texel, float level) {
#ifdef MIXED
    if (isOwn(info)) return multipliedTexel(fetchFromBatch(info, texel / size, level), info);
#else
    if (isOwn(info)) return multipliedTexel(textureLod(own, vec3(texel / size, 0.0), level), info);
    if (USES(useLargeTiles) && (info & paintLargeTile) != 0U)
        return textureLod(tilePages, vec3(texel / vec2(textureSize(tilePages, 0).xy), info & paintPageMask), level);
#endif
    return textureLod(atlas, vec3(texel / atlasPageSize, info & paintPageMask), level);
}

vec4 sampleTaps(sampler2DArray own, vec2 size, vec2 texel, vec4 bounds, vec4 taps, uint info) {
    if (taps.z == 1.0) return fetch(own, info, size, clamp(texel, bounds.xy, bounds.zw), taps.w);
    vec2 first = texel + taps.xy * (0.5 - taps.z / 2.0);
    vec4 sum = fetch(own, info, size, clamp(first, bounds.xy, bounds.zw), taps.w) +
               fetch(own, info, size, clamp(first + taps.xy, bounds.xy, bounds.zw), taps.w);
    if (taps.z == 2.0) return sum / 2.0;
    sum += fetch(own, info, size, clamp(first + 2.0 * taps.xy, bounds.xy, bounds.zw), taps.w);
    if (taps.z == 3.0) return sum / 3.0;
    return (sum + fetch(own, info, size, clamp(first + 3.0 * taps.xy, bounds.xy, bounds.zw), taps.w)) / 4.0;
}

// With a footprint that the vertex shader has worked out.
vec4 sampleQuickly(vec2 texel, vec4 bounds, vec4 taps, uint info) {
    if ((info & paintNearest) != 0U) texel = floor(texel) + 0.5;
    return sampleTaps(ownTexture, textureSizeOf(info), texel, bounds, taps, info);
}

bvec2 repeatsOf(uint info) { return bvec2((info & paintRepeatU) != 0U, (info & paintRepeatV) != 0U); }

bvec2 mirrorsOf(uint info) { return bvec2((info & paintMirrorU) != 0U, (info & paintMirrorV) != 0U); }

bool samplerWraps(uint info) { return USES(useRepeats) && (info & paintSamplerWraps) != 0U; }

// The bounds of filtering, with none along an axis on which the sampler repeats the texture.
vec4 openedBounds(vec4 bounds, uint info) { return mix(bounds, vec4(-1e30, -1e30, 1e30, 1e30), repeatsOf(info).xyxy); }

vec2 wrapped(vec2 texel, vec4 region, uint info, bvec2 repeats) {
    vec2 size = region.zw - region.xy, turns = (texel - region.xy) / size;
    vec2 within = mix(fract(turns), 1.0 - abs(mod(turns, 2.0) - 1.0), mirrorsOf(info));
    return mix(texel, region.xy + within * size, repeats);
}

// What one pixel reads of a texture. `taps` is from tapsFor, and `bounds` from cleanBounds.
struct Reading {
    vec2 texel;
    vec4 region, taps, bounds;
    bvec2 repeats;
    bool nearest;
    bvec2 mirrors;
};

Reading readingOf(vec2 size, vec2 texel, vec2 dx, vec2 dy, vec4 region, uint info, float bandRows) {
    bvec2 repeats = samplerWraps(info) ? bvec2(false) : repeatsOf(info);
    float lastLevel = lastLevelOf(info);
    if (bandRows > 0.0) {
        texel.y = wrapped(texel, region, info, repeats).y;
        repeats.y = false;
        region.y += floor((clamp(texel.y, region.y, region.w - 0.5) - region.y) / bandRows) * bandRows;
        if (region.y + bandRows < region.w) info &= ~paintEndsBottom;
        region.w = min(region.w, region.y + bandRows);
        lastLevel = min(lastLevel, lastLevelOfBand(region.y, region.w));
    }
    vec4 taps = tapsFor(dx, dy, lastLevel);
    vec4 bounds = cleanBounds(region, taps.w, info, size);
    return Reading(texel, region, taps, samplerWraps(info) ? openedBounds(bounds, info) : bounds, repeats,
                   (info & paintNearest) != 0U && taps.w == 0.0, mirrorsOf(info));
}

// Where a tap is read. On the seam of a repeat, `over` says how far outside that it lies; elsewhere it is zero.
vec2 placeOfTap(Reading r, uint info, float tap, out vec2 over) {
    vec2 at = r.texel + r.taps.xy * tap;
    if (any(r.repeats)) at = wrapped(at, r.region, info, r.repeats);
    if (r.nearest) at = floor(at) + 0.5;
    vec2 inside = clamp(at, r.bounds.xy, r.bounds.zw);
    over = mix(mix(vec2(0.0), at - inside, r.repeats), vec2(0.0), r.mirrors);
    return inside;
}

// On a seam, the texels of the opposite edge count too, by this share.
vec2 shareOfOpposite(Reading r, vec2 over) {
    return abs(over) / max(r.region.zw - r.region.xy - (r.bounds.zw - r.bounds.xy), 1e-3);
}

vec2 oppositeEdge(Reading r, vec2 over) { return mix(r.bounds.zw, r.bounds.xy, greaterThan(over, vec2(0.0))); }

vec4 sampleFully(sampler2DArray own, vec2 size, vec2 texel, vec2 dx, vec2 dy, vec4 region, uint info, float bandRows) {
    Reading r = readingOf(size, texel, dx, dy, region, info, bandRows);
    if (!r.nearest && !any(r.repeats)) return sampleTaps(own, size, r.texel, r.bounds, r.taps, info);

    vec4 sum = vec4(0.0);
    float level = r.taps.w;
    for (float tap = 0.5 - r.taps.z / 2.0; tap < r.taps.z / 2.0; ++tap) {
        vec2 over, inside = placeOfTap(r, info, tap, over);
        vec4 color = fetch(own, info, size, inside, level);
        if (over != vec2(0.0)) {
            vec2 share = shareOfOpposite(r, over), opposite = oppositeEdge(r, over);
            color = mix(mix(color, fetch(own, info, size, vec2(opposite.x, inside.y), level), share.x),
                        mix(fetch(own, info, size, vec2(inside.x, opposite.y), level),
                            fetch(own, info, size, opposite, level), share.x), share.y);
        }
        sum += color;
    }
    return sum / r.taps.z;
}

vec4 unmultiplied(vec4 color) { return vec4(color.a > 0.0 ? color.rgb / color.a : color.rgb, color.a); }
