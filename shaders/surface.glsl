// Colours every quad and mesh.

#include "records.glsl"
#define VARYING in
#include "varyings.glsl"

#include "footprint.glsl"
#include "look.glsl"

#include "blend.glsl"
#include "lighting.glsl"
#include "path_coverage.glsl"
#include "physical.glsl"
#include "sampling.glsl"
#include "shapes.glsl"
#include "slots.glsl"
#include "sprite.glsl"
#ifdef MAPS
#include "material_maps.glsl"
#endif
#ifdef GAME_SHADER
uint valueSet = USES(useValueSets) ? vValueSet : 0U;  // as in spans.glsl
#define FRAGMENT_STAGE
#include "game.glsl"
#endif

layout(location = 0) out vec4 outColor;
#ifdef DEFERRED
#include "g_buffer.glsl"
layout(location = 1) out vec4 outNormalAndRoughness;
layout(location = 2) out vec4 outAlbedoAndMetal;
layout(location = 3) out vec4 outFaceAndOcclusion;
// Such a view has only one canvas.
#undef EACH_MORE_COLOR
#endif

#ifndef MIXED
// In a physical view, the texels of a texture that is enlarged more than twice are mixed as linear light. This gives
// how much of that to take, for a pixel with those sides in texels.
float linearShare(vec2 dx, vec2 dy) { return min(2.0 - 8.0 * max(dot(dx, dx), dot(dy, dy)), 1.0); }

vec4 mixedLinearly(vec4 color, float share, sampler2DArray own, vec2 size, vec2 texel, vec4 region, uint info) {
    vec2 corner = floor(texel - 0.5) + 0.5;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 at = corner + vec2(i & 1, i >> 1), weights = 1.0 - abs(at - texel);
#ifdef WHOLE_MAPS
        vec4 one = textureLod(own, vec3(at / size, 0.0), 0.0);
#else
        vec4 one = fetch(own, info, size, clamp(wrapped(at, region, info, repeatsOf(info)), region.xy + 0.5, region.zw - 0.5), 0.0);
#endif
        sum += vec4(toLinear(unmultiplied(one).rgb), 1.0) * (one.a * weights.x * weights.y);
    }
    return sum.a > 0.0 ? mix(color, vec4(toDisplay(sum.rgb / sum.a) * sum.a, sum.a), share) : color;
}

// As sampleFully, for a texture of colours.
vec4 sampleColor(sampler2DArray own, vec2 size, vec2 texel, vec2 dx, vec2 dy, vec4 region, uint info, float bandRows) {
    float share = VIEW(viewPhysical) && (info & paintNearest) == 0U && bandRows == 0.0 ? linearShare(dx, dy) : 0.0;
    vec4 color = share < 1.0 ? sampleFully(own, size, texel, dx, dy, region, info, bandRows) : vec4(0.0);
    return share > 0.0 ? mixedLinearly(color, share, own, size, texel, region, info) : color;
}
#endif

#ifdef WHOLE_MAPS
// `color` is what the sampler gave.
vec4 wholeColor(sampler2DArray own, vec2 size, vec4 color) {
    float share = linearShare(dFdx(vSharedUv) * size, dFdy(vSharedUv) * size);
    return share > 0.0 ? mixedLinearly(color, share, own, size, vSharedUv * size, vec4(0.0), 0U) : color;
}

vec4 texelColor() { return (vInfo & paintTextured) != 0U ? wholeColor(ownTexture, pass.colorMapSize, mapTexels.color) : vec4(1.0); }
#else
vec4 texelColor() {
    if (!USES(useFullFilter)) return (vInfo & paintTextured) != 0U ? spriteColor() : vec4(1.0);
    vec2 texel = vTexel, dx = dFdx(vTexel), dy = dFdy(vTexel);
    if ((vInfo & paintTextured) == 0U) return vec4(1.0);
    if (USES(useTiles) && (vInfo & infoTile) != 0U) {
        float inset = (vInfo & paintNearest) != 0U ? 0.0 : 0.5;
        vec2 span = vRegion.zw - vRegion.xy - 2.0 * inset;
        texel = vRegion.xy + inset + fract(texel) * span;
        dx *= span;
        dy *= span;
    }
#ifdef MIXED
    return sampleSlot(0U, texel, dx, dy, vRegion, vInfo, vBandAndCutoff & 0xffffU);
#else
    return sampleColor(ownTexture, textureSizeOf(vInfo), texel, dx, dy, vRegion, vInfo, float(vBandAndCutoff & 0xffffU));
#endif
}
#endif

#ifdef MIXED
// Only instances have one.
vec3 emissiveColor() { return vec3(0.0); }

bool isClipped() {
    if (!USES(useClips) || vClip.y == 0U) return false;
    vec4 edges = halvesOf(vClip);
    return any(lessThan(vec4(gl_FragCoord.xy, edges.zw), vec4(edges.xy, gl_FragCoord.xy)));
}
#else
bool isClipped() { return false; }

vec3 emissiveColor() {
    vec3 emissive = (vInfo & paintEmissive) != 0U ? vShape : vec3(0.0);
    if (!USES(useEmissiveMap)) return emissive;
#ifdef WHOLE_MAPS
    return (vMaps & mapEmission) != 0U ? emissive * toLinear(wholeColor(ownEmissive, pass.emissionMapSize, mapTexels.emission).rgb) : emissive;
#else
    vec2 uv = vEmissionAndNormalUv.xy, dx = dFdx(uv), dy = dFdy(uv);
    if ((vMaps & mapEmission) == 0U) return emissive;
    Paint map = paints[(vStyle & stylePaintMask) + 2U];
    vec2 size = isOwn(map.info) ? vec2(textureSize(ownEmissive, 0).xy) : vec2(atlasPageSize), scale = map.uv.zw;
    return emissive * albedoOf(sampleColor(ownEmissive, size, map.uv.xy + uv * scale, dx * scale, dy * scale, regionOf(map), map.info, 0.0).rgb);
#endif
}
#endif

vec4 vertexColor() { return COLOR_IS_LINEAR ? vec4(toDisplay(vColor.rgb), vColor.a) : vColor; }

// The colour of a textured and tinted surface, as linear light.
vec3 tintedAlbedo(vec4 texel, vec4 tint) {
    return (USES(useTexture) ? toLinear(unmultiplied(texel).rgb) : vec3(1.0)) * (COLOR_IS_LINEAR ? vColor.rgb : toLinear(tint.rgb));
}

#ifdef GAME_SURFACE
#include "more_canvases.glsl"

// The game sees a colour that is not multiplied by its alpha, unless it draws with the premultiplied blend.
void runGameSurface(inout vec4 color, inout vec3 normal, inout vec3 emissive, inout Finish finish, inout bool isUnlit, vec4 texel, bool premultiplied) {
    // Not read from the paint: lavapipe reads no buffer for pixels beside a triangle, which derivatives rest on.
    Sampler2D image = Sampler2D(vec4(0.0), vec4(0.0), 0U, 0U);
    if (USES(useTexture)) {
        uint info = USES(useFullFilter) ? vInfo : vImageInfo;
        image = Sampler2D(vImageUv, vRegion, premultiplied ? info : info & ~paintPremultiplied, vBandAndCutoff & 0xffffU);
    }
    vec4 tint = vertexColor();
    vec4 start = VIEW(viewPhysical) ? vec4(toDisplay(tintedAlbedo(texel, tint)), texel.a * tint.a) : unmultiplied(texel) * tint;
    Surface s = Surface(premultiplied ? color : start, normal, VIEW(viewPhysical) ? displayLight(emissive) : emissive, vUv, vPosition + view.origin,
                        tint, vData, image, gl_FragCoord.xy, view.eye + view.origin,
                        vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0),
                        finish.metallic, finish.roughness, finish.occlusion, isUnlit);
    surface(s);
    color = storedColor(s.color, premultiplied);
    writeMoreColors(s, premultiplied);
    normal = s.normal * inversesqrt(max(dot(s.normal, s.normal), 1e-30));
    emissive = VIEW(viewPhysical) ? linearLight(s.emission) : s.emission;
    finish = Finish(s.metallic, s.roughness, s.occlusion);
    isUnlit = s.unlit;
}
#endif

void main() {
#ifdef MAPS
    readMaps();
#endif
    uint info = USES(useTexture) ? vInfo : 0U;
    uint style = IS_PACKED ? (info & quickStyleMask) << quickStyleShift : vStyle;
    uint blend = USES(useBlendModes) ? style & styleBlendMask : styleAlpha;
    vec4 tint = IS_PACKED ? vec4(unpackHalf2x16(vPacked.z), unpackHalf2x16(vPacked.w)) : vertexColor();
    vec4 texel = USES(useTexture) ? texelColor() : vec4(1.0);
    vec3 emissive = USES(useMaterials) ? emissiveColor() : vec3(0.0);
    float coverage = 1.0;
    // The kind is the same for all the pixels that derivatives are taken from.
    uint kind = style >> styleKindShift & 7U;
    if (USES(useShapes) && kind != kindPlain) {
        vec2 p = vec2(2.0, -2.0) * vUv + vec2(-1.0, 1.0);
        coverage = coverageOf(kind, vShape, p, dFdx(p), dFdy(p));
    }
    if (USES(useFills | useStrokes)) coverage *= pathCoverage();

    bool solid = USES(useMaterials) && (info & paintSolid) != 0U;
    bool hole = USES(useCutout) && texel.a * (solid ? 1.0 : tint.a) < float(vBandAndCutoff >> 16) / 65535.0;
    if (solid) texel = vec4(unmultiplied(texel).rgb, 1.0);
    // From here on the colour is multiplied by its alpha.
    vec4 color = texel * vec4(tint.rgb * tint.a, tint.a);
    if (blend == stylePremultiplied) color = ((info & paintPremultiplied) != 0U ? texel : unmultiplied(texel)) * tint;
    vec3 normal = (VIEW(viewLights) || USES(useCustom)) ? vNormal * inversesqrt(max(dot(vNormal, vNormal), 1e-30)) : vec3(0.0);
    float side = USES(useMaterials) && (style & styleTwoSided) != 0U && !gl_FrontFacing ? -1.0 : 1.0;
    normal *= side;
    bool isUnlit = USES(useMaterials) && (info & paintUnlit) != 0U;
    Finish finish = USES(useMaterials) ? Finish(vFinish.x, vFinish.y, 1.0) : Finish(0.0, defaultRoughness, 1.0);
    vec3 faceNormal = normal;
    float spread = 0.0;
#ifdef MAPS
    if (USES(useMaps)) applyMaps(normal, side, finish, spread);
#endif
    if (VIEW(viewPhysical)) spread += spreadInPixel(normal);
    bool isTinted = blend != stylePremultiplied;  // `color` is simply `texel` times `tint`
    // Where a material's strong emission would be clipped, all of its pixel is dimmed instead, which keeps the hue.
    float dimming = USES(useMaterials) && !VIEW(viewFloatTarget) ? 1.0 / max(peakOf(emissive), 1.0) : 1.0;
#ifdef GAME_SURFACE
    vec3 mappedNormal = normal;
    runGameSurface(color, normal, emissive, finish, isUnlit, texel, blend == stylePremultiplied);
    // As in plain shading, lights see only the normal that a game gives.
    if (dot(normal, mappedNormal) < 0.9999) faceNormal = normal;
    isTinted = false;
    scaleMoreColors(vec4(1.0, 1.0, 1.0, blend == styleAdd ? 0.0 : 1.0) * (PASS(passReplace) ? 1.0 : coverage));
    if (!solid) hole = USES(useCutout) && color.a < float(vBandAndCutoff >> 16) / 65535.0;
#endif

    if (USES(useFringes) && vFringe.y > 0.05 && brushAt(vec2(vFringe.x, min(vFringe.y, 0.99))).r < 0.5) discard;
    if (isClipped()) discard;
    if (hole || (USES(useShapes | useFills | useStrokes) && coverage <= (PASS(passDepthOnly | passReplace) ? 0.5 : 0.0))) discard;
    if (PASS(passMaskWrite) && color.a * coverage < 0.5) discard;
    if (PASS(passOpaqueTexels) && (color.a < 0.98 || blend == styleAdd)) discard;
    if (PASS(passDepthOnly | passMaskWrite)) return;

    float emission = USES(useTexture) && USES(useFullFilter | useGlow) ? vEmission : 0.0;
#ifdef DEFERRED
    vec3 albedo = isTinted ? tintedAlbedo(texel, tint) : toLinear(unmultiplied(color).rgb);
    vec3 emitted = emissive * (view.physical.exposure * color.a);
    if (isUnlit)
        emitted += displayedLight(color);
    else if (emission > 0.0)
        emitted += albedo * emittedLight(vec3(emission)) * color.a;
    finish.roughness = sqrt(sqrt(alphaSquaredOf(finish.roughness, spread)));
    GBufferTexels texels = texelsOf(DeferredSurface(vec4(emitted, color.a), !isUnlit, albedo, normal, faceNormal, finish));
    outColor = texels.picture;
    outNormalAndRoughness = texels.normalAndRoughness;
    outAlbedoAndMetal = texels.albedoAndMetal;
    outFaceAndOcclusion = texels.faceAndOcclusion;
#else
    if (VIEW(viewLights)) {
        if (!VIEW(viewPhysical)) {
            if (!isUnlit) color.rgb *= lightAt(vPosition, normal) + emission;
            color.rgb = (color.rgb + emissive * color.a) * dimming;
        } else if (isUnlit) {
            color.rgb = displayedLight(color) + emissive * (view.physical.exposure * color.a);
        } else {
            float cover = blend == stylePremultiplied ? coverOf(color) : max(color.a, 1e-6);
            vec3 albedo = isTinted ? tintedAlbedo(texel, tint) : toLinear(color.rgb / cover);
            vec3 light = reflectedLight(vPosition, faceNormal, normal, albedo, finish, spread, vec3(1.0));
            if (emission > 0.0) light += albedo * emittedLight(vec3(emission));
            color.rgb = light * cover + emissive * (view.physical.exposure * color.a);
        }
        vec4 fog = fogAt(vPosition);
        // Light that is added fades away in fog, rather than adding the fog's colour.
        if (!VIEW(viewPhysical) || fog.a > 0.0)
            color.rgb = throughFog(color.rgb, blend == styleAdd || blendFadesInFog() ? vec3(0.0) : displayedLight(fog.rgb) * color.a, fog.a);
        if (blendFadesInFog()) color.a *= 1.0 - fog.a;
    } else {
        color.rgb = (color.rgb * (1.0 + emission) + emissive * color.a) * dimming;
    }
    color = forTarget(color);
    // Too much light saturates before it is blended, unless the target can hold it.
    if (USES(useBlending) && !VIEW(viewFloatTarget) && (VIEW(viewLights) || USES(useFullFilter | useGlow | useCustom)) && blend == styleAlpha && (info & paintPremultiplied) == 0U)
        color.rgb = min(color.rgb, color.a);
    if (blend == styleAdd) color.a = 0.0;
    outColor = !PASS(passReplace) ? blendInput(color * coverage) : view.isCanvas != 0U ? color : vec4(unmultiplied(color).rgb, 1.0);
#endif
}
