// Light and shadow at a point. Positions are relative to view.origin. Needs look.glsl.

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
    return light.color.rgb * (falloff * falloff * max(dot(normal, toLight) * perUnit, 0.0));
}

#ifndef VERTEX_STAGE
// src/graphics/scene/light_bins.cpp says how the bins are laid out.
vec3 binnedLight(vec3 position, vec3 normal) {
    float depth = dot(view.binDepthAxis, vec4(bent(position), 1.0));
    if (depth < 0.0 || depth >= 1.0) return vec3(0.0);
    uint slice = uint(sqrt(depth) * float(lightSlices)), range = bins[view.binRanges + slice];
    uvec2 cell = uvec2(gl_FragCoord.xy - view.binCorner) / lightCellSize;
    uvec3 masks = uvec3(cell, slice) * view.binWords + uvec3(0U, view.binRows, view.binSlices);
    vec3 sum = vec3(0.0);
    for (uint word = range & 0xffffU; word < range >> 16; ++word)
        for (uint mask = bins[masks.x + word] & bins[masks.y + word] & bins[masks.z + word]; mask != 0U; mask &= mask - 1U)
            sum += pointLightAt(pointLights[word * 32U + uint(findLSB(mask))], position, normal);
    return sum;
}
#endif

vec3 listedLight(vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0), shadowed = vec3(0.0);
    int i = 0, count = view.lightCount;
    // There is at least one. lavapipe would run the body once more than a `for` asks.
    do {
        Light light = view.lights[i];
        vec3 direct = light.color.rgb * max(dot(normal, light.vector.xyz), 0.0);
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
    vec3 sum = view.sun.color.rgb * sunShare(normal, facing);
    if (VIEW(viewShadows) && sum != vec3(0.0)) sum *= unshadowed(0, position, normal);
    if (VIEW(viewMoreLights)) sum += listedLight(position, normal);
#ifndef VERTEX_STAGE
    if (VIEW(viewPointLights)) sum += binnedLight(position, normal);
#endif
    return sum;
}

vec3 lightAt(vec3 position, vec3 normal) {
    Facing facing = facingOf(normal);
    return ambientLight(facing) + directLight(position, normal, facing);
}
