// Between colours as they are displayed and linear light. src/graphics/frame/linear.hpp does the same.

#ifndef LINEAR_GLSL
#define LINEAR_GLSL

#include "tone.inc"

// A half float holds not much more.
const float brightest = 6e4;

float peakOf(vec3 color) { return max(color.r, max(color.g, color.b)); }

// The sRGB curve and its inverse, continued above 1.
vec3 toLinear(vec3 color) {
    return mix(pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), color / 12.92, lessThanEqual(color, vec3(0.04045)));
}

vec3 toDisplay(vec3 light) {
    return mix(1.055 * pow(max(light, 1e-9), vec3(1.0 / 2.4)) - 0.055, light * 12.92, lessThanEqual(light, vec3(0.0031308)));
}

// For a source of light, where what lies above 1 is a plain factor.
vec3 linearLight(vec3 color) {
    float factor = max(peakOf(color), 1.0);
    return toLinear(color / factor) * factor;
}

vec3 displayLight(vec3 light) {
    float factor = max(peakOf(light), 1.0);
    return toDisplay(light / factor) * factor;
}

// Of a colour that is multiplied by its alpha. Light that was added has no alpha, and counts as covering as much as it
// is bright.
float coverOf(vec4 color) { return clamp(max(color.a, peakOf(color.rgb)), 1e-6, 1.0); }

// Scales all three channels alike, which keeps the hue. What is far brighter than white also grows paler.
vec3 neutralTone(vec3 color) {
    const float room = 1.0 - toneKnee;
    float peak = max(peakOf(color), toneKnee), over = max(peak - toneWhite, 0.0);
    color *= (1.0 - room * exp((toneKnee - peak) / room)) / peak;
    return mix(color, vec3(1.0), 0.9 * over / (over + 6.0));
}

// What neutralTone shows as that colour. Channels above 1 show as 1, and make it brighter.
vec3 beforeNeutralTone(vec3 color) {
    const float room = 1.0 - toneKnee;
    float peak = max(peakOf(color), toneKnee);
    return min(color, 1.0) * ((toneKnee - room * log((1.0 - min(peak, toneTop)) / room)) * max(peak, 1.0 / peak));
}

#endif
