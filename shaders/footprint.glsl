// Which texels a pixel may read. Textures share atlas pages, and sprites and tiles share textures, so the sampler's own
// clamping, wrapping and anisotropy cannot be used: they would reach into the neighbours.

const float maxAnisotropy = 4.0;

// The step between taps, their count, and their mip level, for a pixel whose sides are `dx` and `dy` in texels.
vec4 tapsFor(vec2 dx, vec2 dy, float lastLevel) {
    float xx = dot(dx, dx), yy = dot(dy, dy);
    float major = sqrt(max(xx, yy)), minor = sqrt(max(min(xx, yy), 1.0));
    float count = lastLevel == 0.0 ? 1.0 : clamp(ceil(major / minor - 0.25), 1.0, maxAnisotropy);
    // Rounded, so that drawing at exactly 1:1 or 2:1 reads one level.
    float level = round(log2(max(major / count, 1.0)) * 32.0) / 32.0;
    return vec4((xx > yy ? dx : dy) / count, count, min(level, lastLevel));
}

// The lowest and highest points at which filtering at `level` reads only texels made from `region`.
vec4 cleanBounds(vec4 region, float level, uint info, vec2 size) {
    vec2 texel = vec2(exp2(ceil(level))), slack = vec2(0.0);
    if (isOwn(info)) {
        // Its levels' sizes are rounded down, which smears each texel by up to half of one.
        vec2 count = max(floor(size / texel), 1.0);
        slack = 0.5 * vec2(notEqual(count * texel, size));
        texel = size / count;
    }
    bvec2 ends = bvec2((info & paintEndsRight) != 0U, (info & paintEndsBottom) != 0U);
    vec2 first = ceil(region.xy / texel + slack * sign(region.xy) - 1e-3);
    vec2 end = mix(floor(region.zw / texel - slack + 1e-3), ceil(region.zw / texel - 1e-3), ends);
    return vec4(first + 0.5, max(end, first + 1.0) - 0.5) * texel.xyxy;
}

// The last level that has a texel made only from the rows `top` to `bottom`.
float lastLevelOfBand(float top, float bottom) {
    float level = float(findMSB(uint(bottom - top))), texel = exp2(level);
    return floor(bottom / texel) > ceil(top / texel) ? level : level - 1.0;
}
