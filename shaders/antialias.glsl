// Smooths the stairs of edges in a finished picture, by the method of Lottes's FXAA. A pixel on an edge follows it both
// ways to the ends of its stair, and takes as much of its neighbour as the straight line between those ends covers.

#include "screen.glsl"

layout(set = 2, binding = 1) uniform sampler2DArray picture;

vec4 colorAt(vec2 uv) { return DOES(postFloat) ? tamed(tap(picture, uv)) : tap(picture, uv); }

// Where nothing was drawn counts as darker than black.
float lumaOf(vec4 color) {
    float luma = dot(color.rgb, vec3(0.299, 0.587, 0.114));
    return (DOES(postFloat) ? 1.5 * luma / (0.5 + luma) : luma) - 0.25 * (1.0 - color.a);
}

float lumaAt(vec2 uv) { return lumaOf(colorAt(uv)); }

// From a point between the two rows of an edge, where the luma is `level`: how many pixels on the stair ends, and how
// far the luma there is from the level.
vec2 endOfStair(vec2 start, vec2 along, float level, float tolerance) {
    const float strides[12] = float[](1.0, 1.0, 1.0, 1.0, 1.0, 1.5, 2.0, 2.0, 2.0, 4.0, 4.0, 8.0);
    vec2 end = vec2(0.0);
    [[unroll]] for (int i = 0; i < strides.length(); ++i) {
        if (abs(end.y) >= tolerance) break;
        end.x += strides[i];
        end.y = lumaAt(start + along * end.x) - level;
    }
    return vec2(end.x - 0.5, abs(end.y) >= tolerance ? end.y : 0.0);
}

vec4 screenColor() {
    vec2 uv = screenUv(), right = vec2(screen.perPixel.x, 0.0), down = vec2(0.0, screen.perPixel.y);
    vec4 color = texelFetch(picture, ivec3(screenPixel(), 0), 0);
    if (DOES(postFloat)) color = tamed(color);
    float own = lumaOf(color);
    vec4 sides = vec4(lumaAt(uv - right), lumaAt(uv + right), lumaAt(uv - down), lumaAt(uv + down));
    float high = max(own, max(max(sides.x, sides.y), max(sides.z, sides.w)));
    float range = high - min(own, min(min(sides.x, sides.y), min(sides.z, sides.w)));
    if (range < max(0.04, 0.1 * high)) return color;

    vec4 corners = vec4(lumaAt(uv - right - down), lumaAt(uv + right - down), lumaAt(uv - right + down), lumaAt(uv + right + down));
    vec3 middles = 2.0 * vec3(sides.x, own, sides.y), weights = vec3(1.0, 2.0, 1.0);
    float downwards = dot(abs(vec3(corners.x, sides.z, corners.y) + vec3(corners.z, sides.w, corners.w) - middles), weights);
    middles.xz = 2.0 * sides.zw;
    float sideways = dot(abs(vec3(corners.x, sides.x, corners.z) + vec3(corners.y, sides.y, corners.w) - middles), weights);
    bool isLevel = downwards >= sideways;
    vec2 along = isLevel ? right : down, across = isLevel ? down : right, pair = isLevel ? sides.zw : sides.xy;
    bool isBefore = abs(pair.x - own) >= abs(pair.y - own);
    float other = isBefore ? pair.x : pair.y;
    if (isBefore) across = -across;

    float level = 0.5 * (own + other), tolerance = max(0.25 * abs(other - own), 1e-4);
    vec2 start = uv + 0.5 * across;
    vec2 back = endOfStair(start, -along, level, tolerance), ahead = endOfStair(start, along, level, tolerance);
    vec2 nearer = back.x < ahead.x ? back : ahead;
    // Only if the other side crosses into this pixel's row at the nearer end does the edge pass through this pixel.
    float share = nearer.y * (other - own) > 0.0 ? 0.5 - nearer.x / (back.x + ahead.x) : 0.0;
    // A speck or a diagonal has no stair to follow, and is blurred a little. A straight edge is not.
    float mean = (2.0 * dot(sides, vec4(1.0)) + dot(corners, vec4(1.0))) / 12.0;
    float speck = 0.35 * smoothstep(0.35, 0.75, abs(mean - own) / range);
    return colorAt(uv + across * max(share, speck));
}
