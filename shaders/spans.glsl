// What a batch's quads look up when they differ in clip, uniforms or large texture. src/graphics/passes/mixed_quads.cpp
// makes the tables.

// The first quad's index, then for each quad the place of its span, and the spans: a clip as in vClip, and a value set.
layout(set = 3, binding = 0, std430) readonly buffer SpanBlock { uint spanWords[]; };

uint spanWord(uint field) { return spanWords[spanWords[1U + uint(gl_VertexIndex >> 2) - spanWords[0]] + field]; }

// The game's uniforms are read from this element of an array; see src/graphics/glsl/value_sets.hpp. It is set here, so
// that the game's own globals can start from a uniform.
uint valueSet = USES(useValueSets) ? spanWord(2U) : 0U;

// Puts a large texture's slot in place of its key.
uint withSlot(uint info) {
    if (!isOwn(info)) return info;
    uint slot = 0U;
    for (uint i = 1U; i < batchSlotCount; ++i)
        if (batch.slots[i].key == (info & paintPageMask)) slot = i;
    return info & ~paintPageMask | slot;
}

// Moves the corner `at` of a parallelogram inwards, so that little is drawn outside its clip. The other arguments are in
// pixels. One that is upright is cut exactly, and then its pixels need no test.
vec2 cutToClip(vec2 at, vec2 corner, vec2 across, vec2 up, inout uvec2 clip) {
    mat2 sides = mat2(across, up);
    if (clip.y == 0U || abs(determinant(sides)) < 1e-6) return at;
    vec4 edges = halvesOf(clip);
    float size = dot(abs(corner) + abs(across) + abs(up), vec2(1.0));
    bool exact = size < 65536.0 && (vec2(across.y, up.x) == vec2(0.0) || vec2(across.x, up.y) == vec2(0.0));
    // Moving a corner along a slanted side shifts that side by a rounding error, so small shapes in sight keep theirs.
    vec2 extent = 0.5 * (edges.zw - edges.xy) + (exact ? 0.0 : 64.0 + 1e-5 * size);
    mat2 toQuad = inverse(sides);
    vec2 middle = toQuad * (0.5 * (edges.xy + edges.zw) - corner), reach = abs(toQuad[0]) * extent.x + abs(toQuad[1]) * extent.y;
    if (exact) clip.y = 0U;
    return clamp(at, middle - reach, middle + reach);
}
