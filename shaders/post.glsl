// What the engine's own shaders of post-processing share.

#include "linear.glsl"
#include "post_flags.inc"

layout(constant_id = 1) const uint variant = 0U;
#define DOES(flags) ((variant & (flags)) != 0U)

vec4 tap(sampler2DArray image, vec2 uv) { return textureLod(image, vec3(uv, 0.0), 0.0); }

// A float buffer may hold NaN and infinity, and one such pixel would spread over a whole glow.
vec4 tamed(vec4 color) { return clamp(mix(color, vec4(0.0), isnan(color)), vec4(0.0), vec4(vec3(brightest), 1.0)); }
