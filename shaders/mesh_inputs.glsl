// For meshes whose vertices are each a PackedVertex or a WideVertex of src/graphics/frame/packed_vertex.hpp.

#include "octahedral.glsl"

layout(location = 0) in ivec4 inPositionAndTile;
layout(location = 1) in ivec2 inNormal;
layout(location = 2) in ivec2 inUv;

void readVertex(out vec3 position, out vec3 normal, out vec2 uv, inout vec4 color, out int tile) {
    // A wide vertex has the bits of floats, and 65536 added to its tile.
    bool wide = inPositionAndTile.w > 32767;
    position = wide ? intBitsToFloat(inPositionAndTile.xyz) : vec3(inPositionAndTile.xyz);
    normal = inNormal.x == -32768 ? vec3(0.0) : fromOctahedral(vec2(inNormal) / 32767.0);
    uv = wide ? intBitsToFloat(inUv) : vec2(inUv);
    tile = inPositionAndTile.w - (wide ? 65536 : 0);
}
