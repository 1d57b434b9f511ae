// Morph targets. It needs instances.glsl and `joints`.
//
// A mesh's words in `extras` start with its count of vertices, and the place where the sources of its fringe vertices
// are listed. Then each target has two words for every 32 vertices: a bit for each one that it moves, and the place of
// the first one's offsets. Those are three floats for the position, and a word of three 10-bit numbers for the normal.
// So memory follows what the targets move, and time follows the targets that have some weight.

// Gives what the targets add to the vertex's position, in the mesh's units, and moves its normal.
vec3 morph(Part part, inout vec3 normal) {
    uint count = extras[part.morphs], vertex = uint(gl_VertexIndex) - part.firstFringeVertex + count;
    if (vertex >= count) vertex = extras[part.morphs + extras[part.morphs + 1U] + vertex - count];
    uint block = part.morphs + 2U + 2U * (vertex / 32U), stride = 2U * ((count + 31U) / 32U), bit = 1U << vertex % 32U;
    vec3 offset = vec3(0.0), turn = vec3(0.0);
    for (uint i = 0U; i < part.weightCount; ++i) {
        // Each entry of `joints` holds six pairs of a target's number and its weight.
        vec4 pairs = joints[part.firstWeight + i / 6U][i / 2U % 3U];
        vec2 target = i % 2U == 0U ? pairs.xy : pairs.zw;
        uint at = block + uint(target.x) * stride, moved = extras[at];
        if ((moved & bit) == 0U) continue;
        at = part.morphs + extras[at + 1U] + 4U * uint(bitCount(moved & bit - 1U));
        offset += uintBitsToFloat(uvec3(extras[at], extras[at + 1U], extras[at + 2U])) * target.y;
        turn += vec3(ivec3(int(extras[at + 3U])) << ivec3(22, 12, 2) >> 22) * target.y;
    }
    // A packed normal may have any length.
    normal = normal * inversesqrt(max(dot(normal, normal), 1e-30)) + turn / 255.0;
    return offset;
}
