// What the passes of ambient occlusion share. Depth runs from 1 at the near plane to 0 where nothing was drawn.

#include "post_flags.inc"

layout(local_size_x = computeGroupSide, local_size_y = computeGroupSide) in;
layout(set = 0, binding = 0) uniform sampler2D source;
layout(set = 0, binding = 1, rg32f) writeonly uniform image2D result;
// An OcclusionPush of src/graphics/post/occlusion_pass.cpp.
layout(push_constant) uniform OcclusionBlock {
    mat4 fromTarget;
    vec2 texelDepth;  // as z and w of `view.occlusion`
    float radius, intensity;
} occlusion;

// The share of the ambient light that is left, and the depth.
vec2 occlusionAt(ivec2 at);

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (all(lessThan(at, imageSize(result)))) imageStore(result, at, vec4(occlusionAt(at), 0.0, 0.0));
}

// Outside the picture there is nothing.
vec2 sourceAt(ivec2 at) {
    ivec2 inside = clamp(at, ivec2(0), textureSize(source, 0) - 1);
    return at == inside ? texelFetch(source, inside, 0).xy : vec2(0.0);
}

// The change of depth for each texel along a row of five, on the side that best continues to the middle one. The depth
// of a plane is linear in the picture. It also gives how far that side misses.
vec2 slopeOf(vec2 before, float own, vec2 after) {
    float missBefore = abs(2.0 * before.x - before.y - own), missAfter = abs(2.0 * after.x - after.y - own);
    return missBefore < missAfter ? vec2(own - before.x, missBefore) : vec2(after.x - own, missAfter);
}

float texelDepthAt(float depth) { return occlusion.texelDepth.x + occlusion.texelDepth.y * depth; }
