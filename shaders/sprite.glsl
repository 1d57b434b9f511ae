// The quick path: reading a texture in 2D, where the vertex stage has worked out a pixel's footprint. It has no division
// and no conversion, for the reason in varyings.glsl. Needs sampling.glsl.

vec4 spriteTap(vec2 texel, vec4 bounds, float level) {
    if (USES(useNearest) && (vInfo & paintNearest) != 0U && USES(useRepeats)) texel = floor(texel) + 0.5;
    texel = clamp(texel, bounds.xy, bounds.zw);
    // The lowest 8 bits of a float near 2^15 are its fraction.
    if (USES(useNearest) && (vInfo & paintNearest) != 0U && !USES(useRepeats))
        texel = uintBitsToFloat(floatBitsToUint(texel + 32768.0) & ~0xffU | 0x80U) - 32768.0;
#ifdef MIXED
    if (isOwnInDraw(vInfo)) return fetchFromBatch(vInfo, texel * batch.slots[batchSlotOf(vInfo)].perTexel, level);
#else
    if (isOwnInDraw(vInfo)) return textureLod(ownTexture, vec3(texel * pass.perOwnTexel, 0.0), level);
#endif
    return textureLod(atlas, vec3(texel / atlasPageSize, halvesOf(uvec2(vInfo & 0xffU)).x), level);
}

vec4 spriteColor() {
    vec2 middle = PASS(passSmoothTexel) ? vTexel : vQuickTexel;
    vec4 bounds = 0.5 * halvesOf(vPacked.xy);
    if (USES(useRepeats)) bounds = openedBounds(bounds, vInfo);
    if (!USES(useMipmaps)) return spriteTap(middle, bounds, 0.0);

    float level = halvesOf(uvec2(vInfo >> quickLevelShift)).x / 32.0;
    uint more = vInfo >> quickTapsShift & 3U;
    if (more == 0U) return spriteTap(middle, bounds, level);
    vec2 stride = unpackHalf2x16(vTapStep), texel = middle - stride * (0.5 * halvesOf(uvec2(more)).x);
    vec4 sum = vec4(0.0);
    // Two taps in each round, of which the last is left out if there are three.
    for (uint tap = 0U; tap <= more; tap += 2U, texel += 2.0 * stride) {
        sum += spriteTap(texel, bounds, level);
        if (tap < more) sum += spriteTap(texel + stride, bounds, level);
    }
    return sum * (more == 1U ? 1.0 / 2.0 : more == 2U ? 1.0 / 3.0 : 1.0 / 4.0);
}
