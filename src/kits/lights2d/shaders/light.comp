#version 460
#extension GL_GOOGLE_include_directive : require

// Adds up the light at each texel. A light is a disc, and each edge hides an interval of the diameter that faces the
// texel, so shadows are sharp where they start and soften with distance, with no samples and no noise.

#include "layout.inc"

layout(local_size_x = groupSide, local_size_y = groupSide) in;

// As in plan.hpp.
struct Light {
    vec2 position;
    float radius, size;
    vec3 color;
    float depth;
    vec2 direction;
    float outerCosine, innerCosine;
    uint firstSector, firstEntry, firstEdge, unused;
};

layout(push_constant) uniform Push {
    vec2 across, down, corner;  // from texels to the lights' coordinates
    uvec2 size;
    vec3 ambient;
    uint tilesAcross;
} view;

layout(set = 0, binding = 0, rgba16f) writeonly uniform image2D target;
layout(set = 0, binding = 1, std430) readonly buffer Lights { Light lights[]; };
layout(set = 0, binding = 2, std430) readonly buffer Edges { vec4 edges[]; };
layout(set = 0, binding = 3, std430) readonly buffer Tiles { uint tiles[]; };
layout(set = 0, binding = 4, std430) readonly buffer Sectors { uint sectors[]; };
layout(set = 0, binding = 5, std430) readonly buffer Entries { uvec2 entries[]; };

// plan.cpp has the same function.
uint sectorOf(vec2 way) {
    float quarters = way.x / (abs(way.x) + abs(way.y));
    quarters = way.y < 0.0 ? 3.0 + quarters : 1.0 - quarters;
    return uint(quarters * float(sectorCount / 4u)) % sectorCount;
}

// How much of a light the point at `-toLight` from it gets.
float visibility(Light light, vec2 toLight, float remoteness) {
    vec2 along = toLight / remoteness;
    // A shadow fades in over a texel and a half, which smooths its start, and so it begins a texel early.
    toLight += along;
    remoteness += 1.0;
    mat2 facing = mat2(along.x, -along.y, along.y, along.x);
    float spread = remoteness / light.size, nearest = 1e-5 * remoteness;
    // Edges where the light leaves a solid block it outright. Where it enters one, it fades with the way that it has gone.
    float blocked = 0.0, absorbed = 0.0;
    uint sector = light.firstSector + sectorOf(-toLight);
    for (uint i = sectors[sector], end = sectors[sector + 1u]; i < end && blocked < 0.999; ++i) {
        uvec2 entry = entries[light.firstEntry + i];
        if (uintBitsToFloat(entry.y) > remoteness + light.size) break;
        vec4 edge = edges[light.firstEdge + entry.x];
        // From here x runs from the point to the light.
        vec2 a = facing * (edge.xy + toLight), b = facing * (edge.zw + toLight), run = b - a;
        vec2 xs = clamp(vec2(a.x, b.x), nearest, remoteness);
        float slope = run.y / (abs(run.x) > 1e-3 * nearest ? run.x : 1e-3 * nearest);
        vec2 ys = vec2(a.y, b.y) + slope * (xs - vec2(a.x, b.x));
        vec2 hidden = clamp(ys / xs * spread, -1.0, 1.0), shares = hidden * (0.75 - 0.25 * hidden * hidden);
        bool isBetween = max(a.x, b.x) > nearest && min(a.x, b.x) < remoteness;
        float cover = isBetween ? abs(shares.y - shares.x) : 0.0, side = a.x * b.y - a.y * b.x;
        float past = abs(side) / max(abs(run.y - run.x * 0.5 * (hidden.x + hidden.y) / spread), 1e-3 * nearest);
        float left = clamp(1.0 - (past - 1.0) / light.depth, 0.0, 1.0);
        if (side < 0.0)
            blocked += cover * min(past / 1.5, 1.0);
        else
            absorbed += cover * (1.0 - left * left * left);
    }
    // The last thousandth is lost too, or it would show where the loop ends early.
    return max(1.0 - max(blocked, absorbed) / 0.999, 0.0);
}

void main() {
    uvec2 texel = gl_GlobalInvocationID.xy;
    if (any(greaterThanEqual(texel, view.size))) return;
    vec2 point = view.corner + view.across * (float(texel.x) + 0.5) + view.down * (float(texel.y) + 0.5);
    uvec2 tile = gl_WorkGroupID.xy / (tileSide / groupSide);
    uint list = tile.y * view.tilesAcross + tile.x;

    // Light adds up in the squares of displayed colours.
    vec3 sum = view.ambient * view.ambient;
    for (uint i = tiles[list], end = tiles[list + 1u]; i < end; ++i) {
        Light light = lights[tiles[i]];
        vec2 toLight = light.position - point;
        if (length(toLight) < 1e-4 * light.radius) toLight = vec2(1e-4 * light.radius, 0.0);
        float remoteness = length(toLight), share = remoteness / light.radius, fade = max(1.0 - share * share, 0.0);
        float amount = fade * fade * fade / (0.8 + 5.0 * share * share);
        amount *= smoothstep(light.outerCosine, light.innerCosine, -dot(toLight, light.direction) / remoteness);
        if (amount > 0.0 && light.firstSector != ~0u) amount *= visibility(light, toLight, remoteness);
        sum += light.color * amount;
    }
    // Above 1 it eases towards 2, which is the most that the blend can multiply by.
    vec3 shown = sqrt(sum);
    imageStore(target, ivec2(texel), vec4(min(shown, 2.0 - 1.0 / max(shown, 1.0)), 1.0));
}
