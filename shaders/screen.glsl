// What the passes that cover a picture share. Encoder::drawScreen draws them.

#include "post_flags.inc"

layout(constant_id = 1) const uint variant = 0U;
#define DOES(flags) ((variant & (flags)) != 0U)

layout(push_constant) uniform ScreenBlock { vec2 corner, perPixel; } screen;

layout(location = 0) out vec4 outColor;

// From 0, 0 at the picture's top left to 1, 1.
vec2 screenUv() { return (gl_FragCoord.xy - screen.corner) * screen.perPixel; }

vec4 tap(sampler2DArray image, vec2 uv) { return textureLod(image, vec3(uv, 0.0), 0.0); }

// A float buffer may hold NaN and infinity, and one such pixel would spread over a whole glow.
vec4 tamed(vec4 color) { return clamp(mix(color, vec4(0.0), isnan(color)), vec4(0.0), vec4(vec3(6e4), 1.0)); }

float peakOf(vec3 color) { return max(color.r, max(color.g, color.b)); }
