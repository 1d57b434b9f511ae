// What the passes that cover a picture share. render::drawScreen draws them, and render::computeToImage runs those that
// define COMPUTE_STAGE.

#include "post.glsl"

layout(push_constant) uniform ScreenBlock { vec2 corner, perPixel; } screen;

// Each defines this.
vec4 screenColor();

#ifdef COMPUTE_STAGE
layout(local_size_x = computeGroupSide, local_size_y = computeGroupSide) in;
layout(set = 0, binding = 0, rgba8) writeonly uniform image2D screenImage;

// The middle of this pixel, from the picture's top left.
vec2 screenPixel() { return vec2(gl_GlobalInvocationID.xy) + 0.5; }

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(screenImage)))) imageStore(screenImage, at, screenColor());
}
#else
layout(location = 0) out vec4 outColor;

vec2 screenPixel() { return gl_FragCoord.xy - screen.corner; }

void main() { outColor = screenColor(); }
#endif

// From 0, 0 at the picture's top left to 1, 1.
vec2 screenUv() { return screenPixel() * screen.perPixel; }
