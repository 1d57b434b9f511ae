// For meshes with a format of their own.

#include "attributes.inc"
#include "octahedral.glsl"

layout(constant_id = 4) const uint givenAttributes = 0U;
#define GIVEN(attribute) ((givenAttributes >> attribute & 1U) != 0U)

layout(location = positionAttribute) in vec3 inPosition;
layout(location = normalAttribute) in vec3 inNormal;
layout(location = uvAttribute) in vec2 inUv;
layout(location = colorAttribute) in vec4 inColor;

void readVertex(out vec3 position, out vec3 normal, out vec2 uv, inout vec4 color, out int tile) {
    position = inPosition;
    normal = GIVEN(normalAttribute) ? inNormal : vec3(0.0, 1.0, 0.0);
    uv = GIVEN(uvAttribute) ? inUv : vec2(0.0);
    if (GIVEN(colorAttribute)) color *= inColor;
    tile = -1;
}
