// Colours every quad and mesh.

#include "records.glsl"
#define VARYING in
#include "varyings.glsl"

#include "footprint.glsl"
#include "look.glsl"

#include "blend.glsl"
#include "lighting.glsl"
#include "path_coverage.glsl"
#include "sampling.glsl"
#include "shapes.glsl"
#include "slots.glsl"
#include "sprite.glsl"
#ifdef GAME_SHADER
uint valueSet = USES(useValueSets) ? vValueSet : 0U;  // as in spans.glsl
#define FRAGMENT_STAGE
#include "game.glsl"
#endif

layout(location = 0) out vec4 outColor;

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
    return sampleFully(ownTexture, textureSizeOf(vInfo), texel, dx, dy, vRegion, vInfo, float(vBandAndCutoff & 0xffffU));
#endif
}

#ifdef MIXED
// Only a model's parts have one.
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
    vec2 dx = dFdx(vUv), dy = dFdy(vUv);
    if ((vInfo & paintEmissiveMap) == 0U) return emissive;
    Paint map = paints[(vStyle & stylePaintMask) + 1U];
    vec2 size = isOwn(map.info) ? vec2(textureSize(ownEmissive, 0).xy) : vec2(atlasPageSize), scale = map.uv.zw;
    return emissive * sampleFully(ownEmissive, size, map.uv.xy + vUv * scale, dx * scale, dy * scale, regionOf(map), map.info, 0.0).rgb;
}
#endif

#ifdef GAME_SURFACE
#include "more_canvases.glsl"

// The game sees a colour that is not multiplied by its alpha, unless it draws with the premultiplied blend.
void runGameSurface(inout vec4 color, inout vec3 normal, inout vec3 emissive, vec4 texel, bool premultiplied) {
    // Not read from the paint: lavapipe reads no buffer for pixels beside a triangle, which derivatives rest on.
    Sampler2D image = Sampler2D(vec4(0.0), vec4(0.0), 0U, 0U);
    if (USES(useTexture)) {
        uint info = USES(useFullFilter) ? vInfo : vImageInfo;
        image = Sampler2D(vImageUv, vRegion, premultiplied ? info : info & ~paintPremultiplied, vBandAndCutoff & 0xffffU);
    }
    Surface s = Surface(premultiplied ? color : unmultiplied(texel) * vColor, normal, emissive, vUv, vPosition + view.origin,
                        vColor, vData, image, gl_FragCoord.xy, view.eye + view.origin,
                        vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    surface(s);
    color = storedColor(s.color, premultiplied);
    writeMoreColors(s, premultiplied);
    normal = s.normal * inversesqrt(max(dot(s.normal, s.normal), 1e-30));
    emissive = s.emission;
}
#endif

void main() {
    uint info = USES(useTexture) ? vInfo : 0U;
    uint style = IS_PACKED ? (info & quickStyleMask) << quickStyleShift : vStyle;
    uint blend = USES(useBlendModes) ? style & styleBlendMask : styleAlpha;
    vec4 tint = IS_PACKED ? vec4(unpackHalf2x16(vPacked.z), unpackHalf2x16(vPacked.w)) : vColor;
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
#ifdef GAME_SURFACE
    runGameSurface(color, normal, emissive, texel, blend == stylePremultiplied);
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
    if (VIEW(viewLights)) {
        if (!USES(useMaterials) || (info & paintUnlit) == 0U) color.rgb *= lightAt(vPosition, normal) + emission;
        vec4 fog = fogAt(vPosition);
        // Light that is added fades away in fog, rather than adding the fog's colour.
        color.rgb = mix(color.rgb + emissive * color.a, blend == styleAdd || blendFadesInFog() ? vec3(0.0) : fog.rgb * color.a, fog.a);
        if (blendFadesInFog()) color.a *= 1.0 - fog.a;
    } else {
        color.rgb = color.rgb * (1.0 + emission) + emissive * color.a;
    }
    // Too much light saturates before it is blended, unless the target can hold it.
    if (USES(useBlending) && !VIEW(viewFloatTarget) && (VIEW(viewLights) || USES(useFullFilter | useGlow | useCustom)) && blend == styleAlpha && (info & paintPremultiplied) == 0U)
        color.rgb = min(color.rgb, color.a);
    if (blend == styleAdd) color.a = 0.0;
    outColor = !PASS(passReplace) ? blendInput(color * coverage) : view.isCanvas != 0U ? color : vec4(unmultiplied(color).rgb, 1.0);
}
