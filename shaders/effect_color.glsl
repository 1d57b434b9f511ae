// Colours billboards, beams and mist. `sceneDepth` is declared first, as it has one sample or several.

#include "records.glsl"
#define VARYING in
#include "effect_varyings.glsl"

#include "footprint.glsl"
#include "look.glsl"
#include "sampling.glsl"

layout(location = 0) out vec4 outColor;

vec4 texelColor(uint style, uint info) {
    vec2 dx = dFdx(vTexel), dy = dFdy(vTexel);
    if ((info & paintTextured) == 0U) return vec4(1.0);
    vec2 size = textureSizeOf(info);
    if (USES(useFullFilter)) return sampleFully(ownTexture, size, vTexel, dx, dy, vRegion, info, float(vStyleInfoBand.z & 0xffffU));
    vec4 bounds = vRegion, taps = vec4(0.0, 0.0, 1.0, vLevelAndFade.x);
    if (!filtersQuickly(style)) {
        taps = tapsFor(dx, dy, lastLevelOf(info));
        bounds = cleanBounds(vRegion, taps.w, info, size);
        if (taps.w > 0.0) info &= ~paintNearest;
    }
    return sampleQuickly(vTexel, bounds, taps, info);
}

float mistDensity() {
    float wisps = brushAt(vTexel * vec2(0.11, 0.17) + vLevelAndFade.x * vec2(1.0, 7.0)).g;
    float inside = max(1.0 - dot(vTexel, vTexel), 0.0);
    return inside * smoothstep(0.0, 1.0, inside * (2.6 * wisps - 0.35));
}

void main() {
    uint style = vStyleInfoBand.x, info = vStyleInfoBand.y, blend = style & styleBlendMask;
    vec4 texel = USES(useTexture) ? texelColor(style, info) : vec4(1.0);
    if (USES(useCutout) && texel.a * vColor.a < float(vStyleInfoBand.z >> 16) / 65535.0) discard;
    // From here on the colour is multiplied by its alpha.
    vec4 color = texel * vec4(vColor.rgb * vColor.a, vColor.a);
    if (blend == stylePremultiplied) color = ((info & paintPremultiplied) != 0U ? texel : unmultiplied(texel)) * vColor;

    if (VIEW(viewLights)) {
        vec4 fog = USES(useBeams) && (style & effectBeam) != 0U ? fogAt(vFog.xyz) : vFog;
        color.rgb = mix(color.rgb, blend == styleAdd ? vec3(0.0) : fog.rgb * color.a, fog.a);
    }
    // Light that is added is as bright over black as it is in any other view.
    color.rgb = blend == styleAdd ? albedoOf(color.rgb) : displayedLight(color);
    if (USES(useSoftness) && vLevelAndFade.y > 0.0) {
        float gap = distanceAt(texelFetch(sceneDepth, ivec3(gl_FragCoord.xy, 0), 0).r) - distanceAt(gl_FragCoord.z);
        color *= smoothstep(0.0, 1.0, gap * vLevelAndFade.y);
        if ((style & effectMist) != 0U) color *= mistDensity();
    }
    if (blend == styleAdd) color.a = 0.0;
    outColor = forTarget(color);
}
