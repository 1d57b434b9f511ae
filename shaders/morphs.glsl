// Morph targets. It needs instances.glsl and `joints`.
//
// Targets come in groups of 32. A mesh's words in `extras` start with its count of vertices, and the place where the
// sources of its fringe vertices are listed. Then each vertex has the place of its offsets, and for each group a word
// with a bit for each target that moves it. An offset is three floats for the position, and a word of three 10-bit
// numbers for the normal. Each entry of `joints` holds six weights, in the x and y of its columns. The entry with a
// group's first weight also has a bit for each of the group's that is not 0, in the z and w of its first column.
// So a vertex spends time only on the targets that move it and have some weight.

// Gives what the targets add to the vertex's position, in the mesh's units, and moves its normal.
vec3 morph(Part part, inout vec3 normal) {
    uint count = extras[part.morphs], vertex = uint(gl_VertexIndex) - part.firstFringeVertex + count;
    if (vertex >= count) vertex = extras[part.morphs + extras[part.morphs + 1U] + vertex - count];
    uint groups = (part.weightCount + 31U) / 32U;
    uint own = part.morphs + 2U + vertex * (1U + groups), first = part.morphs + extras[own];
    vec3 offset = vec3(0.0), turn = vec3(0.0);
    for (uint group = 0U; group < groups; ++group) {
        uint moves = extras[own + 1U + group];
        uvec2 weighted = uvec2(joints[part.firstWeight + 32U * group / 6U][0].zw);
        for (uint left = moves & (weighted.x | weighted.y << 16); left != 0U; left &= left - 1U) {
            uint bit = uint(findLSB(left)), target = 32U * group + bit;
            uint at = first + 4U * uint(bitCount(moves & (1U << bit) - 1U));
            float weight = joints[part.firstWeight + target / 6U][target / 2U % 3U][target % 2U];
            offset += uintBitsToFloat(uvec3(extras[at], extras[at + 1U], extras[at + 2U])) * weight;
            turn += vec3(ivec3(int(extras[at + 3U])) << ivec3(22, 12, 2) >> 22) * weight;
        }
        first += 4U * uint(bitCount(moves));
    }
    // A packed normal may have any length.
    normal = normal * inversesqrt(max(dot(normal, normal), 1e-30)) + turn / 255.0;
    return offset;
}
