// The fragment stage's part in the blends. src/graphics/passes/blends.cpp has the rest.

// A draw::Blending.
layout(constant_id = 7) const uint blending = 0U;
const uint blendSubtract = 3U, blendScreen = 4U, blendLighten = 5U, blendDarken = 6U;

// For lighten and darken: what the target held before this draw, whose translucent shapes do not overlap.
layout(set = 0, binding = 14) uniform sampler2DArray backdrop;

// These change what lies behind and do not cover it, so fog weakens them instead of giving them its colour.
bool blendFadesInFog() { return blending >= blendSubtract; }

// The GPU's maximum and minimum ignore alpha, so a translucent colour is first laid over the backdrop, as in the W3C's
// Compositing and Blending. Darken leaves the backdrop's alpha alone, as multiply does.
vec4 blendInput(vec4 color) {
    if (blending != blendLighten && blending != blendDarken) return color;
    vec4 under = texelFetch(backdrop, ivec3(gl_FragCoord.xy, 0), 0);
    vec3 own = color.rgb * under.a, other = under.rgb * color.a;
    // The backdrop is the mean of a pixel's samples, so a channel that it would win must not be written over them.
    if (blending == blendDarken)
        return vec4(mix(color.a < 1.0 ? vec3(6e4) : own, under.rgb - other + own, lessThan(own, other)), color.a);
    if (VIEW(viewOverlaid)) return vec4(mix(own, under.rgb - other + own, greaterThan(own - other, vec3(1e-4))), color.a);
    vec3 gain = color.rgb - min(own, other);
    return vec4(mix(color.rgb, under.rgb + gain, greaterThan(gain, vec3(1e-4))), color.a);
}
