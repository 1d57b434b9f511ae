#version 460
#extension GL_GOOGLE_include_directive : require

// Lights the pixels that surface.glsl has left in the G-buffer. Here `pass.toClip` goes the other way, from clip space.

#include "post_flags.inc"
#include "records.glsl"

#include "look.glsl"
#define COMPUTE_STAGE
#include "lighting.glsl"
#include "physical.glsl"

#include "depth_slope.glsl"
#include "g_buffer.glsl"

layout(local_size_x = computeGroupSide, local_size_y = computeGroupSide) in;
layout(set = 2, binding = 0, rgba16f) uniform image2D picture;
layout(set = 2, binding = 1) uniform sampler2D depths;
layout(set = 2, binding = 2) uniform sampler2D normalsAndRoughness;
layout(set = 2, binding = 3) uniform sampler2D albedoAndMetal;
layout(set = 2, binding = 4) uniform sampler2D facesAndOcclusion;

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, imageSize(picture)))) return;
    vec4 own = imageLoad(picture, at);
    if (!waitsForLight(own)) return;
    DeferredSurface s = surfaceOf(GBufferTexels(own, texelFetch(normalsAndRoughness, at, 0), texelFetch(albedoAndMetal, at, 0),
                                                texelFetch(facesAndOcclusion, at, 0)));

    pixelPlace = vec3(vec2(at) + 0.5, texelFetch(depths, at, 0).r);
    if (VIEW(viewOcclusion)) depthSlope = depthSlopeAt(depths, at);
    vec4 point = pass.toClip * vec4(pixelPlace.xy / view.halfTarget - 1.0, pixelPlace.z, 1.0);
    vec3 position = point.xyz / point.w;

    vec4 color = s.emitted;
    if (s.isLit) color.rgb += reflectedLight(position, s.faceNormal, s.normal, s.albedo, s.finish, 0.0, vec3(1.0)) * color.a;
    vec4 fog = fogAt(position);
    if (fog.a > 0.0) color.rgb = throughFog(color.rgb, displayedLight(fog.rgb) * color.a, fog.a);
    imageStore(picture, at, forTarget(color));
}
