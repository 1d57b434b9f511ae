// Reads a material's normal, metallic-roughness and occlusion maps. Each is a whole image, so its sampler does the
// wrapping and the filtering. Needs physical.glsl.

layout(set = 1, binding = 2) uniform sampler2DArray normalTexture;
layout(set = 1, binding = 3) uniform sampler2DArray roughnessTexture;
layout(set = 1, binding = 4) uniform sampler2DArray occlusionTexture;

vec3 mapAt(sampler2DArray map, vec2 uv) { return unmultiplied(texture(map, vec3(uv, 0.0))).rgb; }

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
#ifdef WHOLE_MAPS
    vec2 uv = vSharedUv, roughnessUv = vSharedUv;
#else
    vec2 uv = vEmissionAndNormalUv.zw, roughnessUv = vRoughnessAndOcclusionUv.xy;
#endif
    vec3 front = normal * side, bump = mapAt(normalTexture, uv) * 2.0 - 1.0;
    vec2 both = mapAt(roughnessTexture, roughnessUv).bg;
    float open = mapAt(occlusionTexture, vRoughnessAndOcclusionUv.zw).r;

    if ((vMaps & mapMetallicRoughness) != 0U) finish.metallic *= both.x, finish.roughness *= both.y;
    if ((vMaps & mapOcclusion) != 0U) finish.occlusion = mix(1.0, open, vFinish.w);
    if ((vMaps & mapNormal) == 0U) return;
    // A morph target turns the normal and leaves the tangent.
    vec4 tangent = vTangent.w != 0.0 ? vec4(vTangent.xyz - front * dot(front, vTangent.xyz), sign(vTangent.w)) : tangentInPixel(front, uv) * vec4(vTangent.xxx, 1.0);
    vec2 footprint = fwidth(uv);
    // Toksvig, "Mipmapping Normal Maps": the mean of unlike normals is short. Bytes alone leave one up to 0.007 short.
    float shortness = min(0.993 - length(bump), 0.04);
    if (shortness > 0.0) {
        vec2 texels = footprint * vec2(textureSize(normalTexture, 0).xy);
        spread += shortness * clamp(max(texels.x, texels.y) - 1.0, 0.0, 1.0) * min(vFinish.z * vFinish.z, 1.0);
    }
    vec3 turned = (tangent.xyz * bump.x + cross(front, tangent.xyz) * (tangent.w * bump.y)) * vFinish.z + front * max(bump.z, 1e-3);
    normal = normalize(turned) * side;
}
