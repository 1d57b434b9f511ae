// Reading a paint's texels, which are multiplied by their alpha. See footprint.glsl.

vec4 fetch(sampler2DArray own, uint info, vec2 size, vec2 texel, float level) {
    if (isOwn(info)) return textureLod(own, vec3(texel / size, 0.0), level);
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

vec2 wrapped(vec2 texel, vec4 region, uint info, bvec2 repeats) {
    vec2 size = region.zw - region.xy, turns = (texel - region.xy) / size;
    vec2 within = (info & paintMirror) != 0U ? 1.0 - abs(mod(turns, 2.0) - 1.0) : fract(turns);
    return mix(texel, region.xy + within * size, repeats);
}

vec4 sampleFully(sampler2DArray own, vec2 size, vec2 texel, vec2 dx, vec2 dy, vec4 region, uint info, float bandRows) {
    bvec2 repeats = bvec2((info & paintRepeatU) != 0U, (info & paintRepeatV) != 0U);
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
    bool nearest = (info & paintNearest) != 0U && taps.w == 0.0;
    if (!nearest && !any(repeats)) return sampleTaps(own, size, texel, bounds, taps, info);

    vec4 sum = vec4(0.0);
    for (float tap = 0.5 - taps.z / 2.0; tap < taps.z / 2.0; ++tap) {
        vec2 at = texel + taps.xy * tap;
        if (any(repeats)) at = wrapped(at, region, info, repeats);
        if (nearest) at = floor(at) + 0.5;
        vec2 inside = clamp(at, bounds.xy, bounds.zw);
        vec4 color = fetch(own, info, size, inside, taps.w);
        vec2 over = (at - inside) * vec2(repeats);
        if (over != vec2(0.0) && (info & paintMirror) == 0U) {
            // On the seam of a repeat, the texels of the opposite edge count too.
            vec2 share = abs(over) / max(region.zw - region.xy - (bounds.zw - bounds.xy), 1e-3);
            vec2 opposite = mix(bounds.zw, bounds.xy, greaterThan(over, vec2(0.0)));
            color = mix(mix(color, fetch(own, info, size, vec2(opposite.x, inside.y), taps.w), share.x),
                        mix(fetch(own, info, size, vec2(inside.x, opposite.y), taps.w),
                            fetch(own, info, size, opposite, taps.w), share.x), share.y);
        }
        sum += color;
    }
    return sum / taps.z;
}

vec4 unmultiplied(vec4 color) { return vec4(color.a > 0.0 ? color.rgb / color.a : color.rgb, color.a); }
