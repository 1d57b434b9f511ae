// What the passes that cover a picture share. render::drawScreen draws them.

#include "post.glsl"

layout(push_constant) uniform ScreenBlock { vec2 corner, perPixel; } screen;

layout(location = 0) out vec4 outColor;

// From 0, 0 at the picture's top left to 1, 1.
vec2 screenUv() { return (gl_FragCoord.xy - screen.corner) * screen.perPixel; }
