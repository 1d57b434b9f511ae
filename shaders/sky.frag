#version 460
#extension GL_GOOGLE_include_directive : require

// The haze that far land fades into, and on it the stars, moon, sun and clouds.

#include "records.glsl"

#include "look.glsl"
#include "clouds.glsl"
#include "sky.inc"

layout(constant_id = 1) const uint parts = 0U;
#define SHOWS(part) ((parts & (part)) != 0U)

layout(location = 0) in vec3 vDirection;
layout(location = 0) out vec4 outColor;

// Jarzynski and Olano, "Hash Functions for GPU Rendering" (pcg3d).
vec3 chancesOf(ivec3 cell) {
    uvec3 v = uvec3(cell) * 1664525U + 1013904223U;
    v.x += v.y * v.z, v.y += v.z * v.x, v.z += v.x * v.y;
    v ^= v >> 16U;
    v.x += v.y * v.z, v.y += v.z * v.x, v.z += v.x * v.y;
    return vec3(v >> 8U) / 16777216.0;
}

// A cell of space holds one star, which shows if the sphere of the sky passes near it. `pixel` is one's width.
vec3 starlight(vec3 direction, vec3 pixel) {
    const float cells = 46.0;
    vec3 at = view.look.toStars * direction * cells, cell = floor(at), chances = chancesOf(ivec3(cell));
    vec3 star = cell + 0.25 + 0.5 * chances;
    if (abs(length(star) - cells) > 0.2) return vec3(0.0);
    float rank = fract(chances.x * 61.0 + chances.y * 29.0), size = mix(0.0005, 0.0017, rank * rank * rank);
    float spread = min(max(size, length(pixel)), 0.005), away = distance(normalize(star), at / cells) / spread;
    vec3 tint = mix(vec3(1.0, 0.82, 0.66), vec3(0.72, 0.86, 1.0), chances.z);
    return tint * (max(1.0 - away * away, 0.0) * min(size / spread, 1.0) * (0.5 + rank));
}

float discAt(vec3 direction, vec3 middle, float radius, vec3 pixel) {
    if (dot(direction - middle, direction - middle) >= radius * radius) return 0.0;
    return clamp((radius - distance(direction, middle)) / (length(pixel) + radius * 0.06), 0.0, 1.0);
}

void main() {
    vec3 direction = normalize(vDirection);
    vec3 pixel = dFdx(direction);
    vec3 color = hazeTowards(direction);
    vec3 sun = view.look.sun, toSun = view.look.toSun;
    float radius = view.look.sunRadius;
    // Everything but the haze dies away towards the horizon, where land may lie beside it.
    if (direction.y > 0.0) {
        float clear = smoothstep(0.03, 0.3, direction.y), risen = smoothstep(0.0, 0.03, direction.y);
        if (SHOWS(skyStars)) color += view.look.stars * starlight(direction, pixel) * clear;
        if (SHOWS(skyMoon)) {
            float disc = discAt(direction, -toSun, radius, pixel);
            color += view.look.moon * (0.0012 / (1.004 + dot(direction, toSun)) * risen);
            if (disc > 0.0) {
                float seas = smoothstep(0.5, 0.56, brushAt((view.look.toStars * direction).xy * 0.14 / radius).g);
                color = max(color, view.look.moon * (disc * risen * (1.0 - 0.16 * seas)));
            }
        }
        color = mix(color, max(color, sun), discAt(direction, toSun, radius, pixel) * risen);
        if (SHOWS(skyClouds)) color = behindClouds(color, direction);
    }
    // Half a level of noise keeps the gradient from showing steps.
    float grain = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
    outColor = forTarget(vec4(displayedLight(color + grain / 255.0), 1.0));
}
