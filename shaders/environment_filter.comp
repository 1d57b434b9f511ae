#version 460
#extension GL_GOOGLE_include_directive : require

// Blurs a cube map as a surface of one roughness reflects it when it is seen straight on. At a roughness of 1 that is the
// cosine lobe, which is also the light on a matte surface.

#include "environment.glsl"

layout(set = 2, binding = 1) uniform samplerCube captured;
layout(push_constant) uniform FilterBlock {
    float alphaSquared;
    int samples;  // 0 to read every texel of `level`
    int level;
} lobe;

const float pi = 3.14159265;

// GGX, without its constant factor.
float densityAt(float cosineSquared) {
    float spread = mix(1.0, lobe.alphaSquared, cosineSquared);
    return 1.0 / (spread * spread);
}

// For wide lobes, where random samples of a bright sun would leave blotches.
vec4 sumOfAll(vec3 normal) {
    int side = textureSize(captured, lobe.level).x;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 6 * side * side; ++i) {
        vec3 point = pointOnCube((vec2(i % side, i / side % side) + 0.5) * (2.0 / float(side)) - 1.0, uint(i / (side * side)));
        float nearness = inversesqrt(dot(point, point)), cosine = max(dot(normal, point) * nearness, 0.0);
        float weight = cosine * densityAt(0.5 + 0.5 * cosine) * nearness * nearness * nearness;
        sum += vec4(textureLod(captured, point, float(lobe.level)).rgb, 1.0) * weight;
    }
    return sum;
}

// Krivanek and Colbert, "Real-time Shading with Filtered Importance Sampling": each sample reads the level whose texels
// are as large as the gaps between samples.
vec4 sumOfSamples(vec3 normal) {
    vec3 right = normalize(cross(abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), normal)), up = cross(normal, right);
    float side = float(textureSize(captured, 0).x), texelAngle = 4.0 * pi / (6.0 * side * side);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < lobe.samples; ++i) {
        float share = (float(i) + 0.5) / float(lobe.samples), turn = 2.0 * pi * fract(float(i) * 0.618034);
        float squared = (1.0 - share) / mix(1.0, lobe.alphaSquared, share), cosine = 2.0 * squared - 1.0;
        if (cosine <= 0.0) break;
        vec3 direction = normal * cosine + (right * cos(turn) + up * sin(turn)) * sqrt(max(1.0 - cosine * cosine, 0.0));
        float sampleAngle = 4.0 * pi / (float(lobe.samples) * lobe.alphaSquared * densityAt(squared));
        sum += vec4(textureLod(captured, direction, max(0.5 * log2(sampleAngle / texelAngle) + 0.5, float(lobe.level))).rgb, 1.0) * cosine;
    }
    return sum;
}

vec3 lightFrom(vec2 at, uint face, float texel) {
    vec3 normal = normalize(pointOnCube(at, face));
    vec4 sum = lobe.samples == 0 ? sumOfAll(normal) : sumOfSamples(normal);
    return sum.rgb / sum.a;
}
