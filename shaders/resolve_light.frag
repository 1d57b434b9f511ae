#version 460
#extension GL_GOOGLE_include_directive : require

// Resolves the samples of a physical view. In a plain mean, one sample that is far brighter than white would fill its
// pixel, and leave the edge as jagged as with no samples. The variant is their count.

#include "screen.glsl"

layout(set = 2, binding = 1) uniform sampler2DMS scene;

vec4 screenColor() {
    vec4 sum = vec4(0.0);
    float leastExcess = brightest;
    for (int i = 0; i < int(variant); ++i) {
        vec4 light = tamed(texelFetch(scene, ivec2(gl_FragCoord.xy), i));
        float excess = max(peakOf(light.rgb), 1.0);
        sum += vec4(light.rgb / excess, light.a);
        leastExcess = min(leastExcess, excess);
    }
    return vec4(sum.rgb * leastExcess, sum.a) / float(variant);
}
