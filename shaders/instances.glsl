// The instances of a batch, and the parts of meshes that they draw.

// Not attributes: NVIDIA's hardware takes as long to fetch each of those for each vertex as to set up its triangle.
struct Placed {
    mat3x4 rows;  // unless the mesh is skinned, these unpack the position too
    uint color, style, part;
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
};

layout(set = 0, binding = 3, std430) readonly buffer PartBlock { Part parts[]; };
layout(set = 0, binding = 4, std430) readonly buffer ExtraBlock { uint extras[]; };
