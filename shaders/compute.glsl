// What the compute shaders share. render::computeImage has each fill a float image with its `pixelAt`.

#include "post.glsl"

layout(local_size_x = computeGroupSide, local_size_y = computeGroupSide) in;
layout(push_constant) uniform TargetBlock { vec2 size, perPixel; } target;
layout(set = 0, binding = 0, rgba16f) writeonly uniform image2DArray targetImage;

// `uv` runs from 0, 0 at the image's top left to 1, 1.
vec3 pixelAt(vec2 uv);

void main() {
    vec2 pixel = vec2(gl_GlobalInvocationID.xy) + 0.5;
    if (all(lessThan(pixel, target.size)))
        imageStore(targetImage, ivec3(gl_GlobalInvocationID), vec4(pixelAt(pixel * target.perPixel), 0.0));
}
