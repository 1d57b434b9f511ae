// Which texels a pixel may read. Textures share atlas pages, and sprites and tiles share textures, so the sampler's own
// clamping, wrapping and anisotropy cannot be used: they would reach into the neighbours.

// Roots and division run at an eighth of the speed of multiplying on many GPUs, so these avoid them. Rounding cannot be
// done by adding and subtracting a large number: NVIDIA's compiler cancels the two, even if they are `precise`.

// The step between taps, their count, and their mip level, for a pixel whose sides are `dx` and `dy` in texels.
vec4 tapsFor(vec2 dx, vec2 dy, float lastLevel) {
    float xx = dot(dx, dx), yy = dot(dy, dy);
    float major = max(xx, yy), minor = max(min(xx, yy), 1.0);  // squared
    // The ratio of the sides, rounded up from a quarter past a whole number, and at most 4.
    vec3 more = vec3(greaterThan(vec3(lastLevel == 0.0 ? 0.0 : major), minor * vec3(1.5625, 5.0625, 10.5625)));
    float share = 1.0 - dot(more, vec3(1.0 / 2.0, 1.0 / 6.0, 1.0 / 12.0));
    // In 32nds, so that drawing at exactly 1:1 or 2:1 reads one level.
    float level = round(16.0 * log2(max(major * share * share, 1.0))) / 32.0;
    return vec4((xx > yy ? dx : dy) * share, 1.0 + more.x + more.y + more.z, min(level, lastLevel));
}

// The lowest and highest points at which filtering at `level` reads only texels made from `region`.
vec4 cleanBounds(vec4 region, float level, uint info, vec2 size) {
    uint exponent = uint(level + 63.0 / 64.0) << 23;  // the level, rounded up
    vec2 texel = vec2(uintBitsToFloat(0x3f800000U + exponent)), perTexel = vec2(uintBitsToFloat(0x3f800000U - exponent));
    vec4 slack = vec4(0.0);
    if (isOwn(info)) {
        // Its levels' sizes are rounded down, which smears each texel by up to half of one.
        vec2 count = max(floor(size * perTexel), 1.0);
        slack = 0.5 * vec2(notEqual(count * texel, size)).xyxy * vec4(sign(region.xy), -1.0, -1.0);
        texel = size / count;
        perTexel = count / size;
    }
    // Inwards, but outwards at the texture's own far edges.
    const float up = 0.499;
    vec4 edges = roundEven(region * perTexel.xyxy + vec4(slack.xy + up, (info & paintEndsRight) != 0U ? up : slack.z - up,
                                                            (info & paintEndsBottom) != 0U ? up : slack.w - up));
    return vec4(edges.xy + 0.5, max(edges.zw, edges.xy + 1.0) - 0.5) * texel.xyxy;
}

// The last level that has a texel made only from the rows `top` to `bottom`.
float lastLevelOfBand(float top, float bottom) {
    float level = float(findMSB(uint(bottom - top))), texel = exp2(level);
    return floor(bottom / texel) > ceil(top / texel) ? level : level - 1.0;
}
