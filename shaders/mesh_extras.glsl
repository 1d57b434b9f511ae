// What only some meshes have for each vertex. It needs instances.glsl and octahedral.glsl.

// In the mesh's own axes, or zero if it has none. A normal map's green points along cross(normal, xyz) * w.
vec4 tangentOf(Part part) {
    if ((part.uses & partTangents) == 0U) return vec4(0.0);
    uint word = extras[part.tangents + uint(gl_VertexIndex)];
    return vec4(normalize(fromOctahedral(unpackSnorm2x16(word))), (word & 1U) != 0U ? -1.0 : 1.0);
}

// A mesh that has none gives its first.
vec2 secondUvOf(Part part, vec2 uv) {
    if ((part.uses & partSecondUvs) == 0U) return uv;
    uint at = part.secondUvs + 2U * uint(gl_VertexIndex);
    return uintBitsToFloat(uvec2(extras[at], extras[at + 1U]));
}
