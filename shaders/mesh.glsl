// Unpacks, skins and places the vertices of meshes. The stage first defines `readVertex`, for its own inputs.

#include "records.glsl"
#define VARYING out
#include "varyings.glsl"
#include "all_varyings.glsl"

#include "footprint.glsl"
#include "look.glsl"
#ifdef GAME_SHADER
#include "sampling.glsl"
#include "game.glsl"
#endif

#include "instances.glsl"
#include "mesh_extras.glsl"
#include "material_vertex.glsl"
#include "stroke.glsl"
#ifdef GAME_SHADER
uint valueSet = USES(useValueSets) ? instances[gl_InstanceIndex].extra : 0U;  // as in spans.glsl
#endif

layout(set = 0, binding = 5, std430) readonly buffer JointBlock { mat3x4 joints[]; };
#include "morphs.glsl"

// By the matrix of cofactors, which is right under uneven scale, and with the sign that makes it right in a mirror.
vec3 turnNormal(mat3x4 rows, vec3 normal) {
    vec3 sizes = abs(rows[0].xyz) + abs(rows[1].xyz) + abs(rows[2].xyz);
    float shrink = 1.0 / max(sizes.x + sizes.y + sizes.z, 1e-37);
    vec3 a = rows[0].xyz * shrink, b = rows[1].xyz * shrink, c = rows[2].xyz * shrink;
    mat3 cofactors = mat3(cross(b, c), cross(c, a), cross(a, b));
    vec3 turned = normal * cofactors;
    return turned * ((dot(a, cofactors[0]) < 0.0 ? -1.0 : 1.0) * inversesqrt(max(dot(turned, turned), 1e-37)));
}

// Whether a mesh under this matrix is wound the other way in the picture, so that gl_FrontFacing is true of its back.
bool isMirrored(mat3x4 rows) {
    vec3 sizes = abs(rows[0].xyz) + abs(rows[1].xyz) + abs(rows[2].xyz);
    mat3 axes = mat3(rows) * (1.0 / max(sizes.x + sizes.y + sizes.z, 1e-37));
    return (determinant(axes) < 0.0) != (determinant(pass.toClip) > 0.0);
}

mat3x4 skinOf(Part part) {
    uint at = part.skin + 4U * uint(gl_VertexIndex);
    uvec4 names = uvec4(extras[at] & 0xffffU, extras[at] >> 16, extras[at + 1U] & 0xffffU, extras[at + 1U] >> 16) + part.firstJoint;
    vec4 weights = vec4(unpackUnorm2x16(extras[at + 2U]), unpackUnorm2x16(extras[at + 3U]));
    weights /= max(dot(weights, vec4(1.0)), 1e-9);
    mat3x4 sum = joints[names.x] * weights.x;
    if (weights.y > 0.0) sum += joints[names.y] * weights.y;
    if (weights.z > 0.0) sum += joints[names.z] * weights.z;
    if (weights.w > 0.0) sum += joints[names.w] * weights.w;
    return sum;
}

// Gives the way from a vertex on an edge to the tip of its fringe. src/graphics/frame/fringes.hpp has the encoding.
vec3 fringeReach(Part part, mat3x4 rows, bool skinned, vec3 position, vec3 normal) {
    uint at = part.fringes + 3U * uint(gl_VertexIndex), second = extras[at + 1U];
    vec3 reach = vec3(unpackHalf2x16(extras[at]), unpackHalf2x16(second).x), toEye = view.eye - position;
    vFringe = vec2(uintBitsToFloat(extras[at + 2U]), reach == vec3(0.0) ? 0.0 : 1.0);
    if (skinned) reach = vec4(reach, 0.0) * skinOf(part);
    if (!skinned) reach /= part.offsetAndStep.w;
    float size = smoothstep(0.0, 0.4, 1.0 - length(toEye) * part.fringePerDistance);
    // Seen from behind, it would ring the shape with the colour of a hidden face.
    toEye = view.look.viewPoint.xyz - bent(position) * view.look.viewPoint.w;
    toEye *= inversesqrt(dot(toEye, toEye) + 1e-30);
    if ((second & 0x10000U) == 0U) size *= clamp(1.0 + 12.0 * dot(normal, toEye), 0.0, 1.0);
    if (second >> 17 != 0U) {
        vec3 rival = vec3(ivec3(int(second)) << ivec3(10, 5, 0) >> 27);
        vec3 lead = normal - turnNormal(rows, skinned ? turnNormal(skinOf(part), rival) : rival);
        // The nudge settles ties, as under an isometric camera, and for the upper face.
        size *= clamp(1.0 + 16.0 * dot(lead, toEye + vec3(0.1, 0.21, 0.0)) * inversesqrt(dot(lead, lead) + 1e-9), 0.0, 1.0);
    }
    return vec4(reach * size, 0.0) * rows;
}

// A tile is a third of its layer.
void showTile(int tile, vec2 uv) {
    Paint paint = paints[firstTilePaint + uint(tile / 3)];
    vec4 region = regionOf(paint);
    float band = float(tile % 3), rows = (region.w - region.y) / 3.0;
    float top = min(ceil(region.y + band * rows - 1e-3), region.w - 1.0);
    region.yw = vec2(top, max(floor(region.y + (band + 1.0) * rows + 1e-3), top + 1.0));
    uint level = uint(min(lastLevelOf(paint.info), lastLevelOfBand(region.y, region.w)));
    uint dropped = paintRepeatU | paintRepeatV | paintEndsBottom | 15U << paintLevelShift;
    vInfo = (paint.info & ~dropped) | level << paintLevelShift | infoTile;
    vRegion = region;
    vTexel = uv;
    vBandAndCutoff = paint.bandAndCutoff & 0xffff0000U;
    vEmission = paint.emission;
}

// So that a surface has one depth in every pipeline.
invariant gl_Position;

void main() {
    mentionVaryings();
    Placed placed = currentInstance();
    Part part = parts[placed.part];
    uint style = placed.style;
    vec3 position, normal;
    vec2 uv;
    vec4 color = unpackUnorm4x8(placed.color);
    int tile;
    readVertex(position, normal, uv, color, tile);
    uv = part.uvOffsetAndStep.xy + uv * part.uvOffsetAndStep.zw;
    if (USES(useColors) && (part.uses & useColors) != 0U) {
        vec4 own = unpackUnorm4x8(extras[part.colors + uint(gl_VertexIndex)]);
        if (USES(useMaterials) && (paints[style & stylePaintMask].info & paintSolid) != 0U) own.a = 1.0;
        color = VIEW(viewPhysical) ? vec4(toDisplay(toLinear(color.rgb) * toLinear(own.rgb)), color.a * own.a) : color * own;
    }

    if (USES(useMorphs) && part.weightCount != 0U) position += morph(part, normal) / part.offsetAndStep.w;
    bool skinned = USES(useSkin) && (part.uses & useSkin) != 0U;
    // A game's shader takes the same steps to the same position, or a mesh drawn with it and without would fight.
    vec3 local = part.offsetAndStep.xyz + position * part.offsetAndStep.w;
    vec4 tangent = USES(useMaps) ? tangentOf(part) : vec4(0.0);
    if (skinned) {
        mat3x4 skin = skinOf(part);
        if (USES(useMaps)) tangent = turnTangent(skin, tangent);
        position = local = vec4(local, 1.0) * skin;
        normal = turnNormal(skin, normal);
    }
    mat3x4 rows = placed.rows;
    position = vec4(position, 1.0) * rows;
    normal = turnNormal(rows, normal);
    // src/graphics/scene/strokes.cpp says what the rows of a line or a point hold.
    bool isStroke = USES(useBeams) && (style & effectBeam) != 0U;
    vec2 corner = sign(local.xy);
    vec3 otherEnd = position;
    if (isStroke) {
        vec4 toEnd = vec4(corner.x / part.offsetAndStep.w, 0.0, 0.0, 1.0);
        position = toEnd * rows;
        otherEnd = vec4(-toEnd.x, toEnd.yzw) * rows;
        normal = vec3(0.0, 1.0, 0.0);
    }
#ifdef GAME_SHADER
    if (USES(useValueSets)) vValueSet = valueSet;
    if (isStroke) {
        vec3 otherNormal = normal;
        vec2 otherUv = vec2(1.0 - uv.x, uv.y);
        vec4 otherColor = color;
        runGameVertex(otherEnd, otherNormal, otherUv, otherColor, vec3(-local.x, local.yz));
    }
    runGameVertex(position, normal, uv, color, local);
#endif

    // Only the picture moves, so a fringe is lit as its edge is.
    vec3 shown = position;
    if (USES(useFringes)) {
        vFringe = vec2(0.0);
        if (uint(gl_VertexIndex) >= part.firstFringeVertex) shown += fringeReach(part, rows, skinned, position, normal);
    }
    gl_Position = pass.toClip * vec4(bent(shown), 1.0);
    if (isStroke) gl_Position = strokeCorner(position, otherEnd, corner, rows[0].y / part.offsetAndStep.w);
    // A caster that is beyond a shadow map's near plane still casts.
    if (PASS(passDepthOnly) && !PASS(passFromCamera)) gl_Position.z = max(gl_Position.z, 0.0);
    vColor = COLOR_IS_LINEAR ? vec4(toLinear(color.rgb), color.a) : color;
    if (USES(useBlendModes | useMaterials | useCustom)) vStyle = style;
    if (USES(useCustom)) vUv = uv;
    if (VIEW(viewLights) || USES(useCustom)) {
        vPosition = position;
        // The fragment stage reverses the normal of the side that is not gl_FrontFacing.
        float side = USES(useMaterials) && (style & styleTwoSided) != 0U && isMirrored(rows) ? -1.0 : 1.0;
        vNormal = normal * side;
        if (USES(useMaps)) vTangent = (tangent.w == 0.0 ? vec4(1.0, 0.0, 0.0, 0.0) : turnTangent(rows, tangent)) * side;
    }
    if (!USES(useTexture)) return;

    if (USES(useMaterials)) passMaterial(style & stylePaintMask, part, uv);
    if (USES(useTiles) && tile >= 0) {
        showTile(tile, uv);
        if (USES(useMaterials)) vInfo |= paints[style & stylePaintMask].info & (paintEmissive | paintUnlit);
#ifdef GAME_SHADER
        vImageUv = vec4(vRegion.xy, vRegion.zw - vRegion.xy);
#endif
        return;
    }
    Paint paint = paints[style & stylePaintMask];
    vTexel = paint.uv.xy + uv * paint.uv.zw;
    vRegion = regionOf(paint);
#ifdef GAME_SHADER
    vImageUv = paint.uv;
#endif
    vInfo = paint.info;
    vBandAndCutoff = paint.bandAndCutoff;
    vEmission = paint.emission;
}
