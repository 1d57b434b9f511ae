// What the compute shaders that fill an environment's cube maps share. Each defines `lightFrom`.

#include "environment.inc"

layout(local_size_x = environmentGroupSide, local_size_y = environmentGroupSide) in;
layout(set = 2, binding = 0, rgba16f) writeonly uniform image2DArray targetFaces;

// `at` runs from -1 to 1 across the face.
vec3 pointOnCube(vec2 at, uint face) {
    float side = (face & 1U) == 0U ? 1.0 : -1.0;
    return face < 2U ? vec3(side, -at.y, -at.x * side) : face < 4U ? vec3(at.x, side, at.y * side) : vec3(at.x * side, -at.y, side);
}

// `texel` is the side of one.
vec3 lightFrom(vec2 at, uint face, float texel);

void main() {
    float texel = 2.0 / float(imageSize(targetFaces).x);
    vec3 light = lightFrom((vec2(gl_GlobalInvocationID.xy) + 0.5) * texel - 1.0, gl_GlobalInvocationID.z, texel);
    imageStore(targetFaces, ivec3(gl_GlobalInvocationID), vec4(clamp(light, 0.0, 6e4), 1.0));
}
