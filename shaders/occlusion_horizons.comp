#version 460
#extension GL_GOOGLE_include_directive : require

// Finds how much of the sky each texel sees, by Jimenez and others' ground-truth ambient occlusion. In a few slices
// through the line of sight it looks both ways for the horizon, and sums the light between them. The slices and the
// steps vary in a pattern of 4 by 4 texels, which occlusion_blur.comp evens out. Where a surface is too narrow
// to show its normal, as in a crack, the result is only a guess: its effect is halved, and its sign marks it.

#include "occlusion.glsl"

const int sliceCount = 3, stepCount = 7;
const float pi = 3.14159265;

float depthAt(ivec2 at) { return sourceAt(at).x; }

vec3 positionOf(vec2 texel, float depth) {
    vec4 point = occlusion.fromTarget * vec4(2.0 * (texel + 0.5) / vec2(textureSize(source, 0)) - 1.0, depth, 1.0);
    return point.xyz / point.w;
}

// The way along the surface to the next texel.
vec3 tangentOf(ivec2 at, float depth, ivec2 by, vec3 position, inout bool isNarrow) {
    vec2 slope = slopeOf(vec2(depthAt(at - by), depthAt(at - 2 * by)), depth, vec2(depthAt(at + by), depthAt(at + 2 * by)));
    isNarrow = isNarrow || slope.y > 0.25 * (texelDepthAt(depth) + abs(slope.x));
    // Towards the camera, since the other way may pass the horizon.
    float way = slope.x < 0.0 ? -1.0 : 1.0;
    return way * (positionOf(vec2(at) + way * vec2(by), depth + abs(slope.x)) - position);
}

// The cosine-weighted light between the line of sight and a horizon, for a normal at the angle `tilt` in the slice.
float lightUpTo(float horizon, float tilt) { return cos(tilt) + 2.0 * horizon * sin(tilt) - cos(2.0 * horizon - tilt); }

vec2 occlusionAt(ivec2 at) {
    float depth = depthAt(at);
    if (depth <= 0.0) return vec2(1.0, depth);
    vec3 position = positionOf(vec2(at), depth);
    vec3 toEye = normalize(positionOf(vec2(at), 2.0) - position);
    bool isNarrow = false;
    vec3 across = normalize(tangentOf(at, depth, ivec2(1, 0), position, isNarrow));
    vec3 normal = cross(across, normalize(tangentOf(at, depth, ivec2(0, 1), position, isNarrow)));
    normal *= (dot(normal, toEye) < 0.0 ? -1.0 : 1.0) * inversesqrt(max(dot(normal, normal), 1e-12));

    vec3 right = positionOf(vec2(at) + vec2(16.0, 0.0), depth) - position, down = positionOf(vec2(at) + vec2(0.0, 16.0), depth) - position;
    float texelSize = length(down) / 16.0;
    float reach = min(occlusion.radius / texelSize, 0.25 * float(textureSize(source, 0).y)), radius = reach * texelSize;
    if (!(reach > 1.0)) return vec2(1.0, depth);

    int pattern = (at.x & 3) + 4 * (at.y & 3);
    float turn = (float(pattern * 7 & 15) + 0.5) / 16.0, start = (float(bitfieldReverse(uint(pattern)) >> 28) + 0.5) / 16.0;
    float light = 0.0, openLight = 0.0;
    for (int slice = 0; slice < sliceCount; ++slice) {
        float angle = (float(slice) + turn) * pi / float(sliceCount);
        vec2 way = vec2(cos(angle), sin(angle));
        vec3 side = right * way.x + down * way.y;
        side = normalize(side - toEye * dot(side, toEye));
        vec2 sliced = vec2(dot(normal, side), max(dot(normal, toEye), 1e-4));
        float tilt = atan(sliced.x, sliced.y);
        // The cosines of the horizons, with the way and against it, start in the surface's own plane.
        vec2 level = vec2(-1.0, 1.0) * sin(tilt), horizons = level;
        for (int i = 0; i < stepCount; ++i) {
            float share = (float(i) + start) / float(stepCount);
            ivec2 by = ivec2(round(way * (1.0 + (reach - 1.0) * share * share)));
            for (int end = 0; end < 2; ++end) {
                ivec2 there = end == 0 ? at + by : at - by;
                float thereDepth = depthAt(there);
                vec3 offset = positionOf(vec2(there), max(thereDepth, 1e-9)) - position;
                float away = max(length(offset), 1e-20);
                // What is far in front makes no halo, and the surface's own facets make no marks.
                float weight = (1.0 - smoothstep(0.55, 1.0, away / radius)) * smoothstep(0.05, 0.25, dot(offset, normal) / away);
                if (thereDepth > 0.0) horizons[end] = max(horizons[end], mix(level[end], dot(offset, toEye) / away, weight));
            }
        }
        vec2 angles = acos(clamp(horizons, -1.0, 1.0));
        light += length(sliced) * (lightUpTo(angles.x, tilt) + lightUpTo(-angles.y, tilt));
        angles = acos(clamp(level, -1.0, 1.0));
        openLight += length(sliced) * (lightUpTo(angles.x, tilt) + lightUpTo(-angles.y, tilt));
    }
    float share = 1.0 - clamp(1.0 - light / max(openLight, 1e-6), 0.0, 1.0) * smoothstep(1.0, 3.0, reach);
    return vec2(isNarrow ? -0.5 - 0.5 * share : share, depth);
}
