// The pixel stage for a batch of up to SLOTS textures, which count from 1. Slot 0 is white.

#include "builtins.glsl"
#include "pixel.glsl"

layout(constant_id = 2) const uint slotsUsed = 0U;
layout(constant_id = 3) const bool clipsEachQuad = false;

layout(location = 3) in vec4 insideClip;
layout(location = 0) out vec4 color;

#if SLOTS == 1
#define EACH_SLOT(apply) apply(1)
#elif SLOTS == 4
#define EACH_SLOT(apply) apply(1) apply(2) apply(3) apply(4)
#else
#define EACH_SLOT(apply) apply(1) apply(2) apply(3) apply(4) apply(5) apply(6) apply(7) apply(8) \
    apply(9) apply(10) apply(11) apply(12) apply(13) apply(14) apply(15) apply(16)
#endif

#define DECLARE(n) layout(set = 1, binding = n - 1) uniform sampler2D slot##n;
EACH_SLOT(DECLARE)

// Some devices cannot index an array of textures. All of a triangle's pixels take one branch, so derivatives hold.
vec4 texel() {
#define TRY(n) case n: return texture(slot##n, VaryingTexCoord.xy);
    switch (love_choice & 31U) { EACH_SLOT(TRY) }
    return vec4(1.0);
}

void main() {
    color = slotsUsed == 0U ? VaryingColor : VaryingColor * texel();
    if (clipsEachQuad && any(lessThan(insideClip, vec4(0.0)))) discard;
}
