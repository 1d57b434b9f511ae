// Every effect of post-processing that works on one pixel, in one pass. docs/post.md has the formulas.

#include "screen.glsl"

// As in src/graphics/post/grade.hpp.
layout(set = 2, binding = 0, std140) uniform GradeBlock {
    vec4 unread;  // as in ViewBlock
    mat3x4 rows;
    vec3 inverseGamma;
    float exposure;  // of linear light, or before a tone map; otherwise it is in `rows`
    vec3 latticeScale;
    float lutIntensity;
    vec3 latticeShift;
    float latticeSize;
    vec3 vignetteColor;
    float vignetteIntensity;
    float vignetteRadius;
    float vignettePerUnit;
    float bloomIntensity;
    float dither;
    float distortionScale;
    int paletteSize;
    uint palette[256];  // in bytes, since lavapipe pays for each word that it reads
};
layout(set = 2, binding = 1) uniform sampler2DArray scene;
layout(set = 2, binding = 2) uniform sampler2DArray glow;
layout(set = 2, binding = 3) uniform sampler2DArray curves;
layout(set = 2, binding = 4) uniform sampler2DArray lattice;
layout(set = 2, binding = 5) uniform sampler2DArray distortion;

vec4 sceneAt(vec2 uv) {
    if (!DOES(postNearest)) return tap(scene, uv);
    // The nudge settles a pixel that lies exactly between two texels.
    vec2 size = vec2(textureSize(scene, 0).xy);
    return texelFetch(scene, ivec3(clamp(uv * size + 2e-3, vec2(0.0), size - 1.0), 0), 0);
}

vec3 toneMapped(vec3 color) {
    if (DOES(postNeutral)) return neutralTone(color);
    if (DOES(postSoft)) {
        const float knee = 0.8, room = 1.0 - knee;
        color += 0.05 * max(peakOf(color) - 1.0, 0.0);
        return min(color, knee) + room - room * exp(min(knee - color, 0.0) / room);
    }
    // These two are curves for linear light, for which the square stands in.
    vec3 x = color * color;
    if (DOES(postReinhard)) return sqrt(x / (1.0 + x));
    // Narkowicz's fit to ACES, at the exposure that keeps middle grey.
    x = min(0.72 * x, 100.0);
    return sqrt(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
}

vec3 lookedUp(vec3 color) {
    if (DOES(postCurves)) {
        float size = float(textureSize(curves, 0).x);
        vec3 at = (color * (size - 1.0) + 0.5) / size;
        color = vec3(tap(curves, vec2(at.r, 0.5)).r, tap(curves, vec2(at.g, 0.5)).g, tap(curves, vec2(at.b, 0.5)).b);
    }
    if (!DOES(postLattice)) return color;
    vec3 at = clamp(color * latticeScale + latticeShift, 0.0, latticeSize - 1.0);
    vec2 uv = (at.rg + 0.5) / latticeSize;
    float layer = min(floor(at.b), latticeSize - 2.0);
    return mix(textureLod(lattice, vec3(uv, layer), 0.0).rgb, textureLod(lattice, vec3(uv, layer + 1.0), 0.0).rgb, at.b - layer);
}

// The eye tells greens apart best, and reds worst.
float weighted(vec3 a, vec3 b) { return dot(a * vec3(2.0, 4.0, 3.0), b); }

float bayer(uvec2 pixel) {
    uint mixed = pixel.x ^ pixel.y;
    return (float((mixed & 1U) << 3 | (pixel.y & 1U) << 2 | mixed & 2U | (pixel.y & 2U) >> 1) + 0.5) / 16.0;
}

vec3 entryOf(int i) { return vec3(uvec3(palette[i]) >> uvec3(0U, 8U, 16U) & 255U) * (1.0 / 255.0); }

void tryNearest(vec3 entry, vec3 color, inout vec3 nearest, inout float least) {
    float error = weighted(color - entry, color - entry);
    nearest = error < least ? entry : nearest;
    least = min(error, least);
}

// For the partner whose mix with the nearest comes closest. A speckled mix counts as further off: a little when it is
// weighed against no mix, and more when against another.
void tryPartner(vec3 entry, vec3 color, vec3 nearest, inout vec4 partner, inout float best) {
    vec3 wanted = color - nearest, way = entry - nearest;
    float span = weighted(way, way), along = weighted(wanted, way), share = clamp(along / max(span, 1e-9), 0.0, 0.5);
    // Beyond that of the nearest alone.
    float error = share * (share * span - 2.0 * along), speckle = span * share * (1.0 - share);
    float score = error + 0.06 * speckle < 0.0 ? error + 0.16 * speckle : 1e9;
    partner = score < best ? vec4(entry, share) : partner;
    best = min(score, best);
}

// Two loops, since lavapipe 22.3 gets a long one wrong if it is marked for unrolling.
const int fewColors = int(variant >> postColorsShift);
#define FOR_EACH_ENTRY(step) \
    [[unroll]] for (int i = 0; i < fewColors; ++i) step; \
    if (fewColors == 0) for (int i = 0; i < paletteSize; ++i) step

vec3 reduced(vec3 color) {
    vec3 nearest = entryOf(0);
    float least = 1e9, best = 1e9;
    FOR_EACH_ENTRY(tryNearest(entryOf(i), color, nearest, least));
    if (!DOES(postDither)) return nearest;
    vec4 partner = vec4(nearest, 0.0);
    FOR_EACH_ENTRY(tryPartner(entryOf(i), color, nearest, partner, best));
    return partner.a > mix(0.5, bayer(uvec2(screenPixel())), dither) ? partner.rgb : nearest;
}

vec4 screenColor() {
    vec2 uv = screenUv(), from = DOES(postDistortion) ? uv + tap(distortion, uv).xy * distortionScale : uv;
    vec4 texel = sceneAt(from);
    if (DOES(postFloat)) texel = tamed(texel);
    vec3 color = texel.rgb;
    if (DOES(postLinear)) {
        // From here on, colours are as they are displayed. Where nothing is covered, light was only added.
        float alpha = DOES(postTranslucent) && texel.a > 0.0 ? coverOf(texel) : 1.0;
        color = toDisplay(color * (exposure / alpha)) * alpha;
    }
    if (DOES(postBloom)) color += tap(glow, uv).rgb * bloomIntensity;
    // Light that was added has no alpha, and is graded as if it covered as much as it is bright.
    float cover = DOES(postTranslucent) ? min(max(texel.a, peakOf(color)), 1.0) : 1.0;
    if (DOES(postTranslucent)) color /= max(cover, 1e-6);

    if (DOES(postSoft | postReinhard | postFilmic | postNeutral))
        color = toneMapped(min(DOES(postLinear) ? color : color * exposure, brightest));
    if (DOES(postMatrix)) color = vec4(color, 1.0) * rows;
    color = clamp(color, 0.0, 1.0);
    if (DOES(postGamma)) color = mix(pow(max(color, 1e-20), inverseGamma), vec3(0.0), lessThanEqual(color, vec3(0.0)));
    if (DOES(postCurves | postLattice)) color = clamp(mix(color, lookedUp(color), lutIntensity), 0.0, 1.0);
    if (DOES(postVignette)) {
        float t = clamp((length(uv - 0.5) * sqrt(2.0) - vignetteRadius) * vignettePerUnit, 0.0, 1.0);
        color = mix(color, vignetteColor, vignetteIntensity * t * t * (3.0 - 2.0 * t));
    }
    if (DOES(postPalette)) color = reduced(color);
    return vec4(color * cover, texel.a);
}
