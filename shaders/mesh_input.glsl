// The vertices and instances of the mesh arena.

layout(location = 0) in ivec4 inPositionAndTile;
layout(location = 1) in vec4 inNormal;
layout(location = 2) in ivec2 inUv;
// Per instance. Unless the shader needs the mesh's own coordinates, the rows unpack the position too.
layout(location = 3) in vec4 inRow0;
layout(location = 4) in vec4 inRow1;
layout(location = 5) in vec4 inRow2;
layout(location = 6) in uvec3 inColorStylePart;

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
