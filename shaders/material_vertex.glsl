// Hands an instance's material to the fragment stage. src/graphics/frame/material_flags.inc has the layout.

#include "material_flags.inc"

// Where that map is read, if the material at `index` has it.
vec2 placedUv(uint index, uint maps, uint map, vec2 uv, vec2 secondUv) {
    if ((maps & map) == 0U) return vec2(0.0);
    Paint placement = paints[index + 3U + 2U * uint(bitCount(maps & map - 1U))];
    return mat2(placement.uv.xy, placement.uv.zw) * (placement.shape.z != 0.0 ? secondUv : uv) + placement.shape.xy;
}

void passMaterial(uint index, Part part, vec2 uv) {
    uint info = paints[index].info, maps = 0U;
    bool hasValues = (info & paintMaterial) != 0U;
    if (VIEW(viewPhysical) || USES(useCustom)) vFinish = hasValues ? paints[index + 1U].uv : vec4(0.0, defaultRoughness, 1.0, 1.0);
    vShape = vec3(0.0);
    if ((info & paintEmissive) != 0U) {
        float strength = paints[index + 1U].emission;
        vShape = albedoOf(paints[index].shape) * (VIEW(viewPhysical) ? strength : pow(strength, 1.0 / 2.2));
    }
    if (!USES(useEmissiveMap | useMaps)) return;
    if (hasValues) maps = paints[index + 1U].info;
    vec2 secondUv = secondUvOf(part, uv);
    vMaps = maps;
    vEmissionAndNormalUv = vec4(placedUv(index, maps, mapEmission, uv, secondUv), placedUv(index, maps, mapNormal, uv, secondUv));
    if (!USES(useMaps)) return;
    Paint base = paints[index];
    vSharedUv = (info & paintTextured) != 0U ? (base.uv.xy + uv * base.uv.zw) / regionOf(base).zw : placedUv(index, maps, maps & -maps, uv, secondUv);
    vRoughnessAndOcclusionUv = vec4(placedUv(index, maps, mapMetallicRoughness, uv, secondUv), placedUv(index, maps, mapOcclusion, uv, secondUv));
}

// A tangent lies in the surface, so the matrix itself turns it. A mirror turns its frame inside out.
vec4 turnTangent(mat3x4 rows, vec4 tangent) {
    vec3 sizes = abs(rows[0].xyz) + abs(rows[1].xyz) + abs(rows[2].xyz);
    mat3 axes = mat3(rows) * (1.0 / max(sizes.x + sizes.y + sizes.z, 1e-37));
    vec3 turned = tangent.xyz * axes;
    return vec4(turned * inversesqrt(max(dot(turned, turned), 1e-37)), determinant(axes) < 0.0 ? -tangent.w : tangent.w);
}
