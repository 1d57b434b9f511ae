// For meshes whose vertices are each a PackedVertex of src/graphics/frame/geometry.hpp.

layout(location = 0) in ivec4 inPositionAndTile;
layout(location = 1) in vec4 inNormal;
layout(location = 2) in ivec2 inUv;

void readVertex(out vec3 position, out vec3 normal, out vec2 uv, inout vec4 color, out int tile) {
    position = vec3(inPositionAndTile.xyz);
    normal = inNormal.xyz;
    uv = vec2(inUv);
    tile = inPositionAndTile.w;
}
