#version 460
#extension GL_GOOGLE_include_directive : require

// Effects that bend the picture.

#include "records.glsl"
#define VARYING out
#include "distortion_varyings.glsl"

#include "look.glsl"
#include "post_flags.inc"

#include "effect.glsl"

void main() {
    Effect effect = effects[gl_VertexIndex >> 2];
    EffectCorner corner = cornerOf(effect, gl_VertexIndex & 3);
    bool isLens = (effect.style & (distortionWave | distortionHaze)) == 0U;
    gl_Position = corner.clip;
    vLocal = 2.0 * corner.uv - 1.0;
    vStyle = effect.style;
    vShape = vec3(corner.opacity * (isLens ? unpackUnorm4x8(effect.color).a : effect.shapeC), effect.shapeA, effect.width / 4.0);
}
