// Makes four vertices of each Quad record.

#include "records.glsl"
#define VARYING out
#include "varyings.glsl"
#include "all_varyings.glsl"

#include "footprint.glsl"
#include "look.glsl"
#ifdef MIXED
#include "spans.glsl"
#endif
#ifdef GAME_SHADER
#include "sampling.glsl"
#include "game.glsl"
#endif

struct Quad {
    vec2 corner, across, up;
    uint color, style;
};

layout(QUAD_BINDING, std430) readonly buffer QuadBlock { Quad quads[]; };
// The paints as words: a colour read as a float might be a NaN, which need not keep its bits.
layout(PAINT_BINDING, std430) readonly buffer CornerBlock { uint cornerColors[]; };

// The pixels that a step of `side` covers, at the point `clip`.
vec2 pixelsOf(vec2 side, vec4 clip) {
    vec4 change = recordToClip * vec4(side, 0.0, 0.0);
    if (!VIEW(viewPerspective)) return change.xy * view.halfTarget;
    return (change.xy - clip.xy / clip.w * change.w) / clip.w * view.halfTarget;
}

#include "path_vertex.glsl"

// So that a surface has one depth in every pipeline.
invariant gl_Position;

void main() {
    mentionVaryings();
    Quad quad = quads[gl_VertexIndex >> 2];
#ifdef RETAINED_QUADS
    findPlacement(VIEW(viewPerspective) ? view.origin.z : 0.0);
    quad.color = packUnorm4x8(unpackUnorm4x8(quad.color) * unpackUnorm4x8(pass.color));
    quad.style = (quad.style & pass.keptStyle) | pass.addedStyle;
#endif
    int corner = gl_VertexIndex & 3;
    uint kind = quad.style >> styleKindShift & 7U, paintIndex = quad.style & stylePaintMask;
    vec2 origin = recordOrigin.xy;
    vec3 position = vec3(quad.corner - origin, -recordOrigin.z);
    vec2 at = vec2(corner & 1, corner >> 1), uv, acrossPixels = vec2(1.0, 0.0), upPixels = vec2(0.0, 1.0);
    vColor = unpackUnorm4x8(quad.color);
#ifdef MIXED
    uvec2 clipEdges = USES(useClips) ? uvec2(spanWord(0U), spanWord(1U)) : uvec2(0U);
#endif

    if (USES(useFills | useStrokes)) vPath = 0U;
    if (USES(useFills | useStrokes) && (quad.style & stylePathMask) == stylePath) {
        float opacity;
        vec2 point = pathVertex(gl_VertexIndex >> 2, corner, opacity);
        position.xy = point - origin;
        vColor *= (quad.style & styleBlendMask) == stylePremultiplied ? vec4(opacity) : vec4(1.0, 1.0, 1.0, opacity);
        uv = pathUv(point, kind, paintIndex);
    } else if (USES(useTriangles) && kind >= kindTriangle) {
        corner = min(corner, 2);
        position.xy = (corner == 0 ? quad.corner : corner == 1 ? quad.across : quad.up) - origin;
        if ((quad.style >> (styleFadeShift + corner) & 1U) != 0U)
            vColor *= (quad.style & styleBlendMask) == stylePremultiplied ? vec4(0.0) : vec4(1.0, 1.0, 1.0, 0.0);
        uv = vec2(0.0);
        if (kind == kindRichTriangle) {
            Paint corners = paints[paintIndex];  // a Corners record
            uv = corner == 0 ? corners.uv.xy : corner == 1 ? corners.uv.zw : uintBitsToFloat(corners.region);
            vColor *= unpackUnorm4x8(cornerColors[paintIndex * 12U + 8U + corner]);
            paintIndex = corners.info;
        }
    } else {
        vec4 clip = recordToClip * vec4(position + vec3(quad.across * at.x + quad.up * at.y, 0.0), 1.0);
        acrossPixels = pixelsOf(quad.across, clip);
        upPixels = pixelsOf(quad.up, clip);
        if (USES(useShapes) && !PASS(passDepthOnly) && kind != kindPlain) {
            float area = abs(acrossPixels.x * upPixels.y - acrossPixels.y * upPixels.x);
            vec2 margin = view.edgeMargin * vec2(length(upPixels), length(acrossPixels)) / max(area, 1e-20);
            // Seen edge-on in 3D, a pixel would span the whole plane.
            at += (2.0 * at - 1.0) * min(margin, VIEW(viewPerspective) ? 1.0 : 1e4);
        }
#if defined(MIXED) && !defined(GAME_VERTEX)
        if (USES(useClips) && !VIEW(viewPerspective))
            at = cutToClip(at, ((pass.toClip * vec4(position, 1.0)).xy + 1.0) * view.halfTarget, acrossPixels, upPixels, clipEdges);
#endif
        position.xy += quad.across * at.x + quad.up * at.y;
        uv = vec2(at.x, 1.0 - at.y);
    }

#ifdef RETAINED_QUADS
    position = (recordToWorld * vec4(position, 1.0)).xyz;
#endif
    vec3 normal = vec3(0.0, 0.0, 1.0);
#ifdef GAME_SHADER
    runGameVertex(position, normal, uv, vColor, vec3(uv.x, 1.0 - uv.y, 0.0));
#endif
    gl_Position = pass.toClip * vec4(bent(position), 1.0);
#ifdef MIXED
    if (USES(useClips)) vClip = clipEdges;
#ifdef GAME_SHADER
    if (USES(useValueSets)) vValueSet = valueSet;
#endif
#endif
    if (USES(useShapes | useBlendModes | useCustom) && !IS_PACKED) vStyle = (quad.style & ~stylePaintMask) | paintIndex;
    if (USES(useShapes | useCustom)) vUv = uv;
    if (VIEW(viewLights) || USES(useCustom)) {
        vPosition = position;
        vNormal = normal;
    }
    if (USES(useOutlines)) vShape = paints[paintIndex].shape;
    if (!USES(useTexture)) return;

    Paint paint = paints[paintIndex];
#ifdef MIXED
    paint.info = withSlot(paint.info);
#endif
    vEmission = paint.emission;
    if (USES(useCutout | useFullFilter | useCustom)) vBandAndCutoff = paint.bandAndCutoff;
    if (USES(useFullFilter | useCustom)) vRegion = regionOf(paint);
#ifdef GAME_SHADER
    vImageUv = paint.uv;
    vImageInfo = paint.info;
#endif
    if (USES(useFullFilter)) {
        vTexel = paint.uv.xy + uv * paint.uv.zw;
        vInfo = paint.info;
        return;
    }

    float area = acrossPixels.x * upPixels.y - acrossPixels.y * upPixels.x;
    vec2 scale = paint.uv.zw / (abs(area) > 1e-20 ? area : 1.0);
    vec4 taps = tapsFor(vec2(upPixels.y, acrossPixels.y) * scale, vec2(upPixels.x, acrossPixels.x) * scale, lastLevelOf(paint.info));
    if (taps.w > 0.0) paint.info &= ~paintNearest;
    vec2 texel = paint.uv.xy + uv * paint.uv.zw;
    if (PASS(passSmoothTexel))
        vTexel = texel;
    else
        vQuickTexel = texel;
    vInfo = paint.info & quickKept | quad.style >> quickStyleShift & quickStyleMask;
    if (USES(useMipmaps)) {
        vInfo |= uint(taps.z - 1.0) << quickTapsShift | uint(32.0 * taps.w) << quickLevelShift;
        vTapStep = packHalf2x16(clamp(taps.xy, -6e4, 6e4));
    }
    uvec4 bounds = uvec4(2.0 * cleanBounds(regionOf(paint), taps.w, paint.info, textureSizeOf(paint.info)) + 0.5);
    vec4 color = unpackUnorm4x8(quad.color);
    vPacked = uvec4(bounds.xz | bounds.yw << 16, packHalf2x16(color.rg), packHalf2x16(color.ba));
}
