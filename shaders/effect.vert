#version 460
#extension GL_GOOGLE_include_directive : require

// Billboards, beams and mist.

#include "records.glsl"
#define VARYING out
#include "effect_varyings.glsl"

#include "footprint.glsl"
#include "look.glsl"

#include "effect.glsl"

// What a cloud of dust would show: the light from above, and half of each directional light.
vec3 scatteredLight() {
    vec3 toSun = view.sun.vector.xyz;
    vec3 sum = ambientLight(facingOf(vec3(0.0, 1.0, 0.0))) + 0.5 * view.sun.color.rgb * sunShare(toSun, facingOf(toSun));
    for (int i = 0; VIEW(viewMoreLights) && i < view.lightCount; ++i)
        if (view.lights[i].vector.w == 0.0) sum += 0.5 * view.lights[i].color.rgb;
    return sum;
}

void main() {
    Effect effect = effects[gl_VertexIndex >> 2];
    EffectCorner corner = cornerOf(effect, gl_VertexIndex & 3);
    bool beam = isBeam(effect.style), mist = USES(useSoftness) && (effect.style & effectMist) != 0U;
    gl_Position = corner.clip;
    vColor = unpackUnorm4x8(effect.color);
    vColor *= (effect.style & styleBlendMask) == stylePremultiplied ? vec4(corner.opacity) : vec4(1.0, 1.0, 1.0, corner.opacity);
    vStyleInfoBand = uvec3(effect.style, 0U, 0U);
    vLevelAndFade = vec2(effect.shapeA, beam || effect.shapeC == 0.0 ? 0.0 : 1.0 / effect.shapeC);

    if (VIEW(viewLights)) {
        // All of a billboard is as far away as its middle.
        vec3 ray = corner.middle + corner.offset - view.eye;
        ray *= inversesqrt(max(dot(ray, ray), 1e-30));
        vFog = beam ? vec4(corner.middle, 0.0) : fogAt(view.eye + ray * distance(corner.middle, view.eye));
        if (mist || (effect.style & effectLit) != 0U) {
            vec3 light = displayFactorOf(scatteredLight());
            if (mist && view.fogPerUnit > 0.0)
                light = mix(VIEW(viewSunFog) ? hazeTowards(ray) : view.fogColor, light, 0.3);
            vColor.rgb *= light;
        }
    }

    if (mist) {
        vTexel = 2.0 * corner.uv - 1.0;
    } else if (USES(useTexture)) {
        Paint paint = paints[effect.style & stylePaintMask];
        vTexel = paint.uv.xy + corner.uv * paint.uv.zw;
        vRegion = regionOf(paint);
        vColor.rgb *= 1.0 + paint.emission;
        if (filtersQuickly(effect.style)) {
            vec2 texels = abs(paint.uv.zw) / max(corner.pixels, 1e-9);
            float level = min(round(log2(max(max(texels.x, texels.y), 1.0)) * 32.0) / 32.0, lastLevelOf(paint.info));
            if (level > 0.0) paint.info &= ~paintNearest;
            vLevelAndFade.x = level;
            vRegion = cleanBounds(regionOf(paint), level, paint.info, textureSizeOf(paint.info));
        }
        vStyleInfoBand.yz = uvec2(paint.info, paint.bandAndCutoff);
    }
}
