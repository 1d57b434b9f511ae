#version 460
#extension GL_GOOGLE_include_directive : require

// Draws a view's surroundings into a cube map, as linear light.

#include "records.glsl"

#include "environment.glsl"
#include "look.glsl"
#include "panorama.glsl"
#include "clouds.glsl"

layout(constant_id = 1) const uint source = captureSky;

// The sun and the moon are left out, since they are lights. Under the horizon lies ground of the ambient colour.
vec3 skyLight(vec3 direction) {
    vec3 color = hazeTowards(direction);
    if (view.look.clouds > 0.0 && direction.y > 0.0) color = behindClouds(color, direction);
    return mix(toLinear(color), view.ambient, smoothstep(0.0, 0.2, -direction.y));
}

vec3 lightFrom(vec2 at, uint face, float texel) {
    vec3 direction = normalize(pointOnCube(at, face));
    if (source == captureSky) return skyLight(direction);
    if (source == captureAmbientMap) return linearLight(textureLod(ambientMap, view.look.toAmbientMap * direction, 0.0).rgb);
    // Several readings, so that a small bright sun keeps its energy wherever it falls.
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 9; ++i)
        sum += panoramaAt(normalize(pointOnCube(at + vec2(i % 3 - 1, i / 3 - 1) * (texel / 3.0), face)), texel / 3.0);
    return sum / 9.0;
}
