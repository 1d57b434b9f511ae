// Light and shadow at a point. Positions are relative to view.origin. Needs look.glsl.

layout(set = 0, binding = 6, std430) readonly buffer PointLightBlock { Light pointLights[]; };
layout(set = 0, binding = 7, std430) readonly buffer BinBlock { uint bins[]; };
layout(set = 0, binding = 9) uniform sampler2DArrayShadow shadowMap;

float cascadeLight(int cascade, vec3 position, vec3 normal) {
    vec3 at = (view.toShadow[cascade] * vec4(position + normal * view.shadowOffsets[cascade], 1.0)).xyz;
    if (at.z > 1.0) return 1.0;
    float sum = 0.0;
    for (int y = -1; y <= 1; ++y)
        for (int x = -1; x <= 1; ++x) {
            vec4 tap = vec4(at.xy + vec2(x, y) * view.shadowSpacing, cascade, at.z - view.shadowBias);
            sum += texture(shadowMap, tap) * float((2 - abs(x)) * (2 - abs(y)));
        }
    return sum / 16.0;
}

float sunlight(vec3 position, vec3 normal) {
    float depth = dot(bent(position) - view.eye, view.forward);
    int cascade = int(dot(vec4(greaterThan(vec4(depth), view.shadowSplits)), vec4(1.0)));
    if (cascade >= view.cascadeCount) return 1.0;
    float light = cascadeLight(cascade, position, normal), fadeStart = view.shadowFades[cascade];
    if (depth <= fadeStart) return light;
    float fade = (depth - fadeStart) / (view.shadowSplits[cascade] - fadeStart);
    return mix(light, cascadeLight(cascade + 1, position, normal), fade);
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

vec3 lightAt(vec3 position, vec3 normal) {
    vec3 sum = ambientLight(normal), sun = vec3(0.0);
    int i = 0, count = view.lightCount, sunLight = view.look.sunLight, caster = view.caster;
    // With no lights, the first is black. lavapipe would run the body once more than a `for` asks.
    do {
        Light light = view.lights[i];
        bool mapped = VIEW(viewLightMaps) && i == sunLight;
        vec3 facing = mapped ? mappedSunlight(normal) : vec3(max(dot(normal, light.vector.xyz), 0.0));
        if (light.vector.w != 0.0)
            sum += pointLightAt(light, position, normal);
        else if (VIEW(viewShadows) && i == caster)
            sun = light.color.rgb * facing;
        else
            sum += light.color.rgb * facing;
    } while (++i < count);
    if (VIEW(viewShadows) && sun != vec3(0.0)) sum += sun * sunlight(position, normal);
#ifndef VERTEX_STAGE
    if (VIEW(viewPointLights)) sum += binnedLight(position, normal);
#endif
    return sum;
}
