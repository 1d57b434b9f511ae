#version 460
#extension GL_GOOGLE_include_directive : require

// Paints a terrain: its ground, details and water.

#include "records.glsl"

#include "footprint.glsl"
#include "look.glsl"

#include "blend.glsl"
#include "lighting.glsl"
#include "physical.glsl"
#include "sampling.glsl"
#define VARYING in
#include "terrain.glsl"
#include "reflection.glsl"
#ifdef GAME_SHADER
#define FRAGMENT_STAGE
#include "game.glsl"
#endif
#ifdef GAME_SURFACE
#include "more_canvases.glsl"
#endif

layout(location = 0) out vec4 outColor;

// As in src/kits/terrain/trimmings.cpp.
const float steepNormal = 0.68;

// From -0.5 to 0.5. The strokes grow with distance, as a painter's would, by blending two of a series of sizes that
// each stay put on the ground. `footprint` is a pixel's size there.
float brushMark(vec2 place, float footprint) {
    float level = log2(max(max(0.5 * distance(vPosition, view.eye), 130.0 * footprint), 2.0)), whole = floor(level);
    vec2 uv = place * exp2(-whole);
    float share = smoothstep(0.0, 1.0, level - whole);
    return (mix(strokeAt(uv).z, strokeAt(0.5 * uv).z, share) - 0.5) * (1.0 + 1.6 * share * (1.0 - share));
}

// What a game's shader may change, beside the colour and the normal.
Finish terrainFinish = Finish(0.0, 0.9, 1.0);
bool isUnlit = false;

// Runs the game's shader on an unlit colour, if there is one, and gives the light that the surface gives off.
vec3 runGame(inout vec3 color, inout float alpha, inout vec3 normal, vec2 uv) {
#ifdef GAME_SHADER
    color *= vTint.rgb;
    alpha *= vTint.a;
#endif
#ifdef GAME_SURFACE
    Surface s = Surface(vec4(color, alpha), normal, vec3(0.0), uv + vShift, vPosition + view.origin, vTint, vData,
                        Sampler2D(vec4(0.0), vec4(0.0), 0U, 0U), gl_FragCoord.xy, view.eye + view.origin,
                        vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0),
                        terrainFinish.metallic, terrainFinish.roughness, terrainFinish.occlusion, false);
    surface(s);
    terrainFinish = Finish(s.metallic, s.roughness, s.occlusion);
    isUnlit = s.unlit;
    writeMoreColors(s, false);
    color = s.color.rgb;
    alpha = clamp(s.color.a, 0.0, 1.0);
    normal = s.normal * inversesqrt(max(dot(s.normal, s.normal), 1e-30));
    return emittedLight(s.emission);
#else
    return vec3(0.0);
#endif
}

vec4 fogged(vec3 color, float alpha) {
    vec4 fog = VIEW(viewLights) ? fogAt(vPosition) : vec4(0.0);
    alpha = mix(alpha, 1.0, fog.a);
    return vec4(throughFog(color, displayedLight(fog.rgb), fog.a) * alpha, alpha);
}

vec3 tileColor(vec2 place, vec2 dx, vec2 dy) {
    Paint paint = paints[vKindInfoPaint.z];
    ivec2 tiles = terrain.tiles;
    vec4 whole = regionOf(paint);
    vec2 size = (whole.zw - whole.xy) / vec2(tiles);
    vec2 corner = whole.xy + vec2(vKindInfoPaint.y % tiles.x, vKindInfoPaint.y / tiles.x) * size;
    vec4 region = round(vec4(corner, corner + size));
    float level = min(lastLevelOf(paint.info), min(lastLevelOfBand(region.x, region.z), lastLevelOfBand(region.y, region.w)));
    uint dropped = paintRepeatU | paintRepeatV | paintEndsRight | paintEndsBottom | 15U << paintLevelShift;
    uint info = (paint.info & ~dropped) | uint(level) << paintLevelShift;
    return unmultiplied(sampleFully(ownTexture, textureSizeOf(info), corner + fract(place) * size, dx * size, dy * size, region, info, 0.0)).rgb;
}

// Strokes lie level on walls.
vec2 onFace(vec3 vector, vec3 normal) {
    vec3 sizes = abs(normal);
    if (sizes.y > steepNormal) return vector.xz;
    return vec2(sizes.x > sizes.z ? (normal.x < 0.0 ? vector.z : -vector.z) : (normal.z < 0.0 ? -vector.x : vector.x), -vector.y);
}

vec4 ground() {
    vec3 dx = dFdx(vPosition), dy = dFdy(vPosition), normal = normalize(vNormal);
    vec2 place = onFace(vWorld, normal);
    vec2 placeDx = onFace(dx, normal), placeDy = onFace(dy, normal);
    vec3 color = vColor.rgb;
    if (vKindInfoPaint.x != terrainMasonry) {
        float mark = brushMark(place, sqrt(max(dot(dx, dx), dot(dy, dy))));
        float steep = 1.0 - smoothstep(-0.015, 0.015, normal.y + 0.09 * mark - steepNormal);
        vec3 facet = normalize(cross(dy, dx)), tilt = mark * vec3(0.09, 0.0, 0.06);
        if (steep > 0.0) {
            // Rock shows its facets, its strata, and broad upright slabs that each catch the light their own way.
            float slab = strokeAt(place.yx / vec2(110.0, 70.0) + 0.004 * mark).z - 0.5;
            float layer = fract(sin(floor(0.42 * vWorld.y + 0.5 * (mark + slab) + 0.8 * sin(0.42 * vWorld.y))) * 43.7) - 0.5;
            color = mix(color, vSide.rgb * (1.0 + layer * vec3(0.26, 0.17, 0.06) + 0.2 * slab), steep);
            tilt += steep * slab * vec3(0.7 * normal.z, 0.4, -0.7 * normal.x);
        }
        color *= 1.0 + mark * vec3(0.18, 0.12, 0.04);
        normal = normalize(mix(normal, facet * sign(dot(facet, normal)), 0.15 + 0.5 * steep) + tilt);
    }
    if (USES(useTexture) && vKindInfoPaint.y >= 0) color *= tileColor(place, placeDx, placeDy);
    float alpha = 1.0;
    vec3 glow = runGame(color, alpha, normal, place);
    if (isUnlit) return fogged(displayedLight(color) + glow, alpha);
    if (VIEW(viewPhysical)) {
        vec3 reflected = reflectedLight(vPosition, normal, normal, toLinear(color), terrainFinish, spreadInPixel(normalize(vNormal)), openSky(vColor.a));
        return fogged(mix(reflected, emittedLight(color * glowFactor), vSide.a) + glow, alpha);
    }
    vec3 ambient, light = terrainLight(vPosition, normal, vColor.a, vSide.a, ambient);
    // What the ground round about sends back keeps its shadows from going grey.
    if (VIEW(viewLights) && vKindInfoPaint.x != terrainMasonry) light += (color * color - 0.1) * (0.45 * ambient.g);
    return fogged(color * light + glow, alpha);
}

vec4 water() {
    vec3 toEye = normalize(view.look.viewPoint.xyz - bent(vPosition) * view.look.viewPoint.w);
    float time = terrain.time, footprint = max(length(dFdx(vPosition)), length(dFdy(vPosition)));
    vec2 swell = 0.18 * sin(vWorld.zx * (6.2831853 / 4096.0 * 450.0) + time * vec2(0.75, 1.0));
    float first = brushMark(vWorld.xz + swell + vec2(0.25 * time, 0.0), footprint);
    float second = brushMark(vWorld.zx * 0.5 - swell + vec2(0.125 * time, 7.0), 0.5 * footprint);
    vec3 normal = normalize(vec3(first, 5.0, second));

    float depth = vSide.x, grazing = 1.0 - abs(toEye.y), deep = smoothstep(0.0, 7.0, depth + first);
    vec3 ambient, light = terrainLight(vPosition, vec3(0.0, 1.0, 0.0), vColor.a, 0.0, ambient);
    vec3 color = mix(terrain.shallowColor, terrain.waterColor, deep);
    float alpha = 1.0 - 0.7 * exp(-0.45 * max(depth, 0.0) / max(abs(toEye.y), 0.1));
    vec3 glow = runGame(color, alpha, normal, vWorld.xz);
    light = isUnlit ? vec3(1.0) : displayFactorOf(light);
    color = color * mix(light, light.ggg, 0.6) * (1.0 + 0.16 * second);
    vec4 reflection = vec4(0.0);
    if (HAS(featureReflections) && toEye.y > 0.0) {
        // The planet's surface tilts away from the eye. Ripples break the picture up more where it is near.
        vec2 tilt = VIEW(viewCurvature) ? 2.0 * view.look.curvature * (vPosition.xz - view.eye.xz) : vec2(0.0);
        tilt += vec2(first, second) * (0.008 + 0.07 * toEye.y);
        reflection = reflectionOf(bent(vPosition), reflect(-toEye, normalize(vec3(tilt.x, 1.0, tilt.y))));
        reflection.a *= 0.15 + 0.72 * grazing * grazing;
    }
    if (VIEW(viewSunFog) && toEye.y > 0.0) {
        vec3 mirrored = reflect(-toEye, normal);
        float facing = dot(vec3(mirrored.x, abs(mirrored.y), mirrored.z), view.look.toSun * sign(view.look.toSun.y));
        // Ripples show the low sky more than the high.
        mirrored = normalize(vec3(mirrored.x, 0.6 * abs(mirrored.y), mirrored.z));
        float mirror = (0.1 + 0.85 * pow(grazing + 0.12 * first * grazing, 3.0)) * vColor.a;
        // Where both sets of ripples peak, a stroke of the sky's light lies on the water.
        float streak = smoothstep(0.4, 0.46, first + second) * grazing * grazing * vColor.a;
        color = mix(color, hazeTowards(mirrored) * (1.0 + 0.22 * streak), min(0.9 * mirror + 0.3 * streak, 0.9));
        alpha = mix(alpha, 1.0, mirror);
        float glint = smoothstep(0.9935, 0.996, facing);
        if (glint > 0.0 && VIEW(viewShadows)) glint *= unshadowed(0, vPosition, normal);
        color += (view.look.toSun.y > 0.0 ? view.look.sun : view.look.moon) * (0.5 * glint);
    }
    float foam = 1.0 - smoothstep(-0.02, 0.02, depth - 0.07 - 0.16 * second - 0.04 * sin(1.25 * time + 0.2 * vWorld.x));
    vec4 result = fogged(displayedLight(mix(color, light * 0.95, 0.7 * foam)) + glow, mix(alpha, 0.85, foam));
    // What is mirrored has its fog already. It is read from the target, which may not hold linear light.
    vec3 mirrored = VIEW(viewLinearTarget) ? reflection.rgb : displayedLight(reflection.rgb);
    return mix(result, vec4(mirrored * albedoOf(vec3(0.84, 0.93, 0.97)), 1.0), reflection.a * (1.0 - foam));
}

// Cuts the quad to its shape, and gives a number from -0.5 to 0.5 that differs from stroke to stroke.
float cut() {
    uint pattern = ~uint(vKindInfoPaint.y) >> terrainPatternShift & 7U;
    vec2 on = vWorld.xy, start = float(pattern) * vec2(0.37, 0.59);
    if (vKindInfoPaint.x == terrainDab) {
        // A stroke shows whole if its middle is inside the disc.
        vec2 scale = vec2(vWorld.z, vSide.a);
        vec3 stroke = strokeAt(start + on * scale);
        vec2 middle = on + stroke.xy / scale;
        float inside = dot(on, on);
        if (inside > 1.0 || (dot(middle, middle) > 0.45 + 0.25 * stroke.z && inside > 0.25)) discard;
        return stroke.z - 0.5 + 0.35 * middle.y;
    }
    float along = 0.5 * on.x, away = 0.5 + 0.5 * on.y;
    if (vKindInfoPaint.x == terrainTuft) {
        // Blades fan out from the middle, and come to a point.
        float blade = on.x / (0.55 + 0.45 * away) * 3.5 + start.x, chance = fract(sin(floor(blade) + 9.0 * start.y) * 43.7);
        if (abs(blade - start.x) > 3.5 || away > (1.0 - 0.55 * chance) * (1.0 - 4.0 * pow(abs(fract(blade) - 0.5), 2.0))) discard;
        return 0.8 * (0.5 - chance) * away;
    }
    if (brushAt(vec2(start.x + 0.35 * along, min(away, 0.99))).r < 0.5 + 0.6 * max(abs(along) - 0.4, 0.0)) discard;
    return 0.0;
}

vec4 detail() {
    float mark = cut();
    vec3 unlit = vSide.rgb, normal = normalize(vNormal), color = vColor.rgb;
    float alpha = 1.0;
#ifdef GAME_SHADER
    vec3 glow = runGame(unlit, alpha, normal, 0.5 + vec2(0.5, -0.5) * vWorld.xy);
    color = throughFog((isUnlit ? displayedLight(unlit) : albedoOf(unlit) * vLight) + glow, vFog, 1.0 - vColor.a);
#endif
    if (PASS(passDepthOnly)) return vec4(0.0);
    color *= albedoOf(1.0 + mark * vColor.a * vec3(0.24, 0.18, 0.06));
    if (VIEW(viewLampShadows)) shadowLift = vShadowLift;
    if (VIEW(viewPointLights) && !isUnlit) color += albedoOf(unlit) * binnedLight(vPosition, normal) * vColor.a;
    return vec4(color, 1.0) * alpha;
}

void main() { outColor = blendInput(forTarget(DETAILS ? detail() : WATER ? water() : ground())); }
