// What a view's kind of shading does to colours. In a physical view, shaders work in linear light. In any other, each of
// these leaves a colour as it is. look.glsl includes this.

#include "linear.glsl"

// Of a surface, which light is then multiplied by.
vec3 albedoOf(vec3 color) { return VIEW(viewPhysical) ? toLinear(color) : color; }

// Of the light that a surface gives off.
vec3 emittedLight(vec3 color) { return VIEW(viewPhysical) ? linearLight(color) * view.physical.exposure : color; }

// Of what should show as it is given, whatever the exposure: the sky, fog, and what is unlit.
vec3 displayedLight(vec3 color) {
    if (!VIEW(viewPhysical)) return color;
    return toLinear(view.physical.keepsColors != 0U ? beforeNeutralTone(color) : color);
}

// Likewise, for a colour that is multiplied by its alpha.
vec3 displayedLight(vec4 color) { return VIEW(viewPhysical) ? displayedLight(color.rgb / coverOf(color)) * coverOf(color) : color.rgb; }

// For a stage that paints with displayed colours: what to multiply one by, under that much light.
vec3 displayFactorOf(vec3 light) { return VIEW(viewPhysical) ? toDisplay(light) : light; }

// Mixing the roots is close to mixing displayed colours, so a fog is as thick in either kind of shading.
vec3 throughFog(vec3 light, vec3 fog, float amount) {
    if (!VIEW(viewPhysical)) return mix(light, fog, amount);
    vec3 root = mix(sqrt(clamp(light, 0.0, brightest)), sqrt(max(fog, 0.0)), amount);
    return root * root;
}

// What a fragment stage writes. A physical view that has no buffer for linear light is tone mapped here.
vec4 forTarget(vec4 color) {
    if (!VIEW(viewPhysical)) return color;
    if (VIEW(viewLinearTarget)) return vec4(clamp(color.rgb, 0.0, brightest), color.a);
    float cover = coverOf(color);
    vec3 shown = toDisplay(max(color.rgb, 0.0) / cover);
    return vec4((VIEW(viewFloatTarget) ? shown : neutralTone(shown)) * cover, color.a);
}

// From the world to the axes of the environment's maps.
vec3 inEnvironment(vec3 direction) {
    vec2 turn = view.physical.turn;
    return vec3(direction.x * turn.x - direction.z * turn.y, direction.y, direction.x * turn.y + direction.z * turn.x);
}

// The mip level of the environment that is blurred for a roughness. src/graphics/passes/environments.cpp has the inverse.
float environmentLevel(float perceived) { return float(textureQueryLevels(sunMap) - 1) * perceived * (1.7 - 0.7 * perceived); }
