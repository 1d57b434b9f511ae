// The instances of a batch, and the parts of meshes that they draw.

// Not attributes: NVIDIA's hardware takes as long to fetch each of those for each vertex as to set up its triangle.
struct Placed {
    mat3x4 rows;  // unless the mesh is skinned, these unpack the position too
    uint color, style, part;
    uint extra;  // an instance's value set; or where a chunk of a retained batch starts in `instances`
};

layout(set = 3, binding = 0, std430) readonly buffer PlacedBlock { Placed instances[]; };

struct Part {
    vec4 offsetAndStep;
    vec4 uvOffsetAndStep;
    uint colors, skin;  // in `extras`, for vertex 0 of the arena
    uint firstJoint;
    uint uses;
    uint fringes, firstFringeVertex;  // the first as `colors`
    float fringePerDistance;
    uint tangents, secondUvs;  // as `colors`
    uint morphs, firstWeight, weightCount;  // see morphs.glsl
};

layout(set = 0, binding = 3, std430) readonly buffer PartBlock { Part parts[]; };
layout(set = 0, binding = 4, std430) readonly buffer ExtraBlock { uint extras[]; };

#ifdef RETAINED_INSTANCES
// An instance is placed relative to its chunk, which has its style and its part.
layout(set = 3, binding = 8, std430) readonly buffer ChunkBlock { Placed chunks[]; };

Placed currentInstance() {
    Placed placed = chunks[gl_InstanceIndex >> chunkShift];
    Placed own = instances[placed.extra + (uint(gl_InstanceIndex) & (1U << chunkShift) - 1U)];
    placed.color = packUnorm4x8(unpackUnorm4x8(placed.color) * unpackUnorm4x8(own.color));
    placed.rows = mat4(own.rows) * placed.rows;
    // The width of a line is in pixels.
    if (USES(useBeams) && (placed.style & effectBeam) != 0U)
        for (int i = 0; i < 3; ++i) placed.rows[i].y = own.rows[i].y;
    Part part = parts[placed.part];
    if (USES(useSkin) && (part.uses & useSkin) != 0U) return placed;
    vec4 offset = vec4(part.offsetAndStep.xyz, 1.0);
    for (int i = 0; i < 3; ++i) placed.rows[i] = vec4(placed.rows[i].xyz * part.offsetAndStep.w, dot(placed.rows[i], offset));
    return placed;
}
#else
Placed currentInstance() { return instances[gl_InstanceIndex]; }
#endif
