// Light and shadow at a point. Positions are relative to view.origin. Needs look.glsl.

#include "brdf.glsl"

layout(set = 0, binding = 6, std430) readonly buffer PointLightBlock { Light pointLights[]; };
layout(set = 0, binding = 7, std430) readonly buffer BinBlock { uint bins[]; };
layout(set = 0, binding = 9) uniform sampler2DArrayShadow shadowMap;

float cascadeLight(int caster, int cascade, vec3 position, vec3 normal) {
    vec3 at = (view.shadows[caster].toMap[cascade] * vec4(position + normal * view.shadows[caster].offsets[cascade], 1.0)).xyz;
    if (at.z > 1.0) return 1.0;
    float sum = 0.0, spacing = view.shadows[caster].spacing;
    vec2 layerAndDepth = vec2(caster == 0 ? cascade : view.shadows[caster].firstLayer + cascade, at.z - view.shadows[caster].bias);
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x)
            sum += texture(shadowMap, vec4(at.xy + vec2(x, y) * spacing, layerAndDepth)) * float((2 - abs(x)) * (2 - abs(y)));
    return sum / 16.0;
}

// The share of a light that gets past its shadows. Caster 0 is the sun.
float unshadowed(int caster, vec3 position, vec3 normal) {
    float depth = dot(bent(position) - view.eye, view.forward);
    int cascade = int(dot(vec4(greaterThan(vec4(depth), view.shadows[caster].splits)), vec4(1.0)));
    if (cascade >= view.shadows[caster].count) return 1.0;
    float light = cascadeLight(caster, cascade, position, normal), fadeStart = view.shadows[caster].fades[cascade];
    if (depth <= fadeStart) return light;
    float fade = (depth - fadeStart) / (view.shadows[caster].splits[cascade] - fadeStart);
    return mix(light, cascadeLight(caster, cascade + 1, position, normal), fade);
}

vec3 pointLightAt(Light light, vec3 position, vec3 normal) {
    vec3 toLight = light.vector.xyz - position;
    float squared = max(dot(toLight, toLight), 1e-20), perUnit = inversesqrt(squared);
    float falloff = max(1.0 - squared * perUnit * light.vector.w, 0.0);
    // The same as shadeLight gives, with fewer products.
    if (!VIEW(viewPhysical)) return light.color.rgb * (falloff * falloff * max(dot(normal, toLight) * perUnit, 0.0));
    return shadeLight(toLight * perUnit, light.color.rgb * (falloff * falloff), normal);
}

#ifdef VERTEX_STAGE
float ambientOcclusion() { return 1.0; }
#else
#include "lamps.glsl"

layout(set = 0, binding = 18) uniform sampler2D occlusionMap;

// The middle of the pixel with its depth, and the change of that depth for each pixel in x and y.
#ifdef COMPUTE_STAGE
vec3 pixelPlace;
vec2 depthSlope;
#else
#define pixelPlace gl_FragCoord.xyz
#define depthSlope vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z))
#endif

// The share of the ambient light that reaches this pixel's surface. It takes derivatives.
float ambientOcclusion() {
    if (!VIEW(viewOcclusion)) return 1.0;
    // Of the four texels around, only those that lie on this surface count. What is translucent matches none.
    vec2 at = pixelPlace.xy * view.occlusion.xy - 0.5, corner = floor(at), sum = vec2(1e-3);
    float depth = pixelPlace.z;
    vec2 slope = depthSlope / view.occlusion.xy;
    float tolerance = 2.0 * (view.occlusion.z + view.occlusion.w * depth) + abs(slope.x) + abs(slope.y);
    for (int i = 0; i < 4; ++i) {
        vec2 place = clamp(corner + vec2(i & 1, i >> 1), vec2(0.0), vec2(textureSize(occlusionMap, 0) - 1)), way = place - at;
        vec2 texel = texelFetch(occlusionMap, ivec2(place), 0).xy, shares = max(1.02 - abs(way), 0.02);
        float miss = abs(texel.y - depth - dot(slope, way)) / tolerance;
        sum += vec2(texel.x, 1.0) * (texel.y > 0.0 ? 100.0 * shares.x * shares.y * clamp(2.0 - miss, 0.0, 1.0) : 0.0);
    }
    return sum.x / sum.y;
}

// A binned light, which may have a Lamp.
vec3 lampAt(uint index, vec3 position, vec3 normal) {
    vec4 place = pointLights[index].vector;
    vec3 fromLamp = position - place.xyz;
    float squared = max(dot(fromLamp, fromLamp), 1e-20), perUnit = inversesqrt(squared), way = squared * perUnit * place.w;
    // Most of the lights in a bin are too far, or behind the surface.
    if (way >= 1.0 || dot(normal, fromLamp) >= 0.0) return vec3(0.0);
    vec4 color = pointLights[index].color;
    vec3 toLight = -fromLamp * perUnit;
    float share = (1.0 - way) * (1.0 - way);
    if (color.w > 0.0) {
        uint lamp = uint(color.w) - 1U;
        float window = 1.0 - way * way * way * way;
        if (lamps[lamp].inverseSquare != 0U) share = window * window / max(squared, 1e-4);
        share *= coneShare(lamp, toLight);
        if (VIEW(viewLampShadows) && share > 0.0)
            share *= lampUnshadowed(lamp, fromLamp * max(1.0 - shadowLift * perUnit, 0.0), normal);
        if (share == 0.0) return vec3(0.0);
    }
    return shadeLight(toLight, color.rgb * share, normal);
}

// src/graphics/scene/light_bins.cpp says how the bins are laid out.
vec3 binnedLight(vec3 position, vec3 normal) {
    float depth = dot(view.binDepthAxis, vec4(bent(position), 1.0));
    if (depth < 0.0 || depth >= 1.0) return vec3(0.0);
    uint slice = uint(sqrt(depth) * float(lightSlices)), range = bins[view.binRanges + slice];
    uvec2 cell = uvec2(pixelPlace.xy - view.binCorner) / lightCellSize;
    uvec3 masks = uvec3(cell, slice) * view.binWords + uvec3(0U, view.binRows, view.binSlices);
    vec3 sum = vec3(0.0);
    for (uint word = range & 0xffffU; word < range >> 16; ++word)
        for (uint mask = bins[masks.x + word] & bins[masks.y + word] & bins[masks.z + word]; mask != 0U; mask &= mask - 1U) {
            uint index = word * 32U + uint(findLSB(mask));
            sum += VIEW(viewLamps) ? lampAt(index, position, normal) : pointLightAt(pointLights[index], position, normal);
        }
    return sum;
}
#endif

vec3 listedLight(vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0), shadowed = vec3(0.0);
    int i = 0, count = view.lightCount;
    // There is at least one. lavapipe would run the body once more than a `for` asks.
    do {
        Light light = view.lights[i];
        vec3 direct = shadeLight(light.vector.xyz, light.color.rgb, normal);
        if (light.vector.w != 0.0)
            sum += pointLightAt(light, position, normal);
        else if (VIEW(viewSecondShadows) && i == view.secondCaster)
            shadowed = direct;
        else
            sum += direct;
    } while (++i < count);
    if (VIEW(viewSecondShadows) && shadowed != vec3(0.0)) sum += shadowed * unshadowed(1, position, normal);
    return sum;
}

// All but the ambient light.
vec3 directLight(vec3 position, vec3 normal, Facing facing) {
    vec3 sum = VIEW(viewPhysical) ? shadeLight(view.sun.vector.xyz, view.sun.color.rgb, normal) : view.sun.color.rgb * sunShare(normal, facing);
    if (VIEW(viewShadows) && sum != vec3(0.0)) sum *= unshadowed(0, position, normal);
    if (VIEW(viewMoreLights)) sum += listedLight(position, normal);
#ifndef VERTEX_STAGE
    if (VIEW(viewPointLights)) sum += binnedLight(position, normal);
#endif
    return sum;
}

vec3 lightAt(vec3 position, vec3 normal) {
    Facing facing = facingOf(normal);
    return ambientLight(facing) * ambientOcclusion() + directLight(position, normal, facing);
}
