// Reads a material's normal, metallic-roughness and occlusion maps. Each is a whole image, so its sampler does the
// wrapping and the filtering. Needs physical.glsl.

layout(set = 1, binding = 2) uniform sampler2DArray normalTexture;
layout(set = 1, binding = 3) uniform sampler2DArray roughnessTexture;
layout(set = 1, binding = 4) uniform sampler2DArray occlusionTexture;

#ifdef WHOLE_MAPS
#define NORMAL_UV vSharedUv
#define ROUGHNESS_UV vSharedUv
#else
#define NORMAL_UV vEmissionAndNormalUv.zw
#define ROUGHNESS_UV vRoughnessAndOcclusionUv.xy
#endif

struct MapTexels {
    vec4 color, emission;  // only with WHOLE_MAPS
    vec4 normal, roughness, occlusion;
} mapTexels;

// It comes before any branch, so that a GPU waits for all the maps at once.
void readMaps() {
#ifdef WHOLE_MAPS
    mapTexels.color = texture(ownTexture, vec3(vSharedUv, 0.0));
    if (USES(useEmissiveMap)) mapTexels.emission = texture(ownEmissive, vec3(vSharedUv, 0.0));
#endif
    mapTexels.normal = texture(normalTexture, vec3(NORMAL_UV, 0.0));
    mapTexels.roughness = texture(roughnessTexture, vec3(ROUGHNESS_UV, 0.0));
    mapTexels.occlusion = texture(occlusionTexture, vec3(vRoughnessAndOcclusionUv.zw, 0.0));
}

// For a mesh with no tangents: the way in which u grows, and on which side of that v falls.
vec4 tangentInPixel(vec3 normal, vec2 uv) {
    vec3 dx = dFdx(vPosition), dy = dFdy(vPosition);
    vec2 uvDx = dFdx(uv), uvDy = dFdy(uv);
    float winding = uvDx.x * uvDy.y < uvDy.x * uvDx.y ? -1.0 : 1.0;
    vec3 right = (dx * uvDy.y - dy * uvDx.y) * winding, down = (dy * uvDx.x - dx * uvDy.x) * winding;
    right -= normal * dot(normal, right);
    right *= inversesqrt(max(dot(right, right), 1e-37));
    return vec4(right, dot(cross(normal, right), down) > 0.0 ? -1.0 : 1.0);
}

// `side` is -1 if `normal` has been reversed for the back of a face. It adds to `spread` what filtering has averaged away.
void applyMaps(inout vec3 normal, float side, inout Finish finish, inout float spread) {
    vec3 front = normal * side, bump = unmultiplied(mapTexels.normal).rgb * 2.0 - 1.0;
    vec2 uv = NORMAL_UV, both = unmultiplied(mapTexels.roughness).bg;
    float open = unmultiplied(mapTexels.occlusion).r;

    if ((vMaps & mapMetallicRoughness) != 0U) finish.metallic *= both.x, finish.roughness *= both.y;
    if ((vMaps & mapOcclusion) != 0U) finish.occlusion = mix(1.0, open, vFinish.w);
    if ((vMaps & mapNormal) == 0U) return;
    // A map of two channels, as BC5 is, has no blue.
    if (bump.z == -1.0) bump.z = sqrt(max(1.0 - dot(bump.xy, bump.xy), 0.0));
    // A morph target turns the normal and leaves the tangent.
    vec4 tangent = vTangent.w != 0.0 ? vec4(vTangent.xyz - front * dot(front, vTangent.xyz), sign(vTangent.w)) : tangentInPixel(front, uv) * vec4(vTangent.xxx, 1.0);
    vec2 footprint = fwidth(uv);
    // Toksvig, "Mipmapping Normal Maps": the mean of unlike normals is short. Bytes alone leave one up to 0.007 short.
    float shortness = min(0.993 - length(bump), 0.04);
    if (shortness > 0.0) {
        vec2 texels = footprint * pass.normalMapSize;
        spread += shortness * clamp(max(texels.x, texels.y) - 1.0, 0.0, 1.0) * min(vFinish.z * vFinish.z, 1.0);
    }
    vec3 turned = (tangent.xyz * bump.x + cross(front, tangent.xyz) * (tangent.w * bump.y)) * vFinish.z + front * max(bump.z, 1e-3);
    normal = normalize(turned) * side;
}
