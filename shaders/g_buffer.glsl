// What deferred shading keeps of a pixel. src/graphics/passes/target.cpp has the formats. Needs physical.glsl.
//
// A pixel that waits for its light has a negative alpha in the picture itself. Whatever is drawn over it with no
// blending therefore takes its place, and needs to know nothing of this.

#include "octahedral.glsl"

struct DeferredSurface {
    vec4 emitted;  // the light that it gives off, and its alpha
    bool isLit;
    vec3 albedo;
    vec3 normal, faceNormal;  // both are zero if the mesh has none
    Finish finish;            // whose roughness includes the spread of the normals
};

// A pixel of the picture, and of each image of the G-buffer.
struct GBufferTexels {
    vec4 picture, normalAndRoughness, albedoAndMetal, faceAndOcclusion;
};

// What stands for 0 in a channel of 16 bits, and of 10. It is a whole step, so that a level face stays exactly level.
const float fineZero = 32767.0 / 65535.0, coarseZero = 511.0 / 1023.0;

GBufferTexels texelsOf(DeferredSurface s) {
    return GBufferTexels(vec4(clamp(s.emitted.rgb, 0.0, brightest), -1.0 - s.emitted.a),
                         vec4(s.normal * fineZero + fineZero, s.finish.roughness),
                         vec4(min(s.albedo, brightest), s.finish.metallic),
                         vec4(toOctahedral(s.faceNormal) * coarseZero + coarseZero, s.finish.occlusion, s.isLit));
}

bool waitsForLight(vec4 picture) { return picture.a <= -1.0; }

DeferredSurface surfaceOf(GBufferTexels texels) {
    vec3 normal = texels.normalAndRoughness.xyz - fineZero;
    float hasNormal = step(0.01, dot(normal, normal));
    return DeferredSurface(vec4(texels.picture.rgb, -1.0 - texels.picture.a), texels.faceAndOcclusion.w > 0.5, texels.albedoAndMetal.rgb,
                           normal * (hasNormal * inversesqrt(max(dot(normal, normal), 0.01))),
                           normalize(fromOctahedral(texels.faceAndOcclusion.xy / coarseZero - 1.0)) * hasNormal,
                           Finish(texels.albedoAndMetal.a, texels.normalAndRoughness.w, texels.faceAndOcclusion.z));
}
