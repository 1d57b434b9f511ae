// The bend of the ground, light from cube maps, fog, and the colour of the sky. Positions are relative to view.origin.

// In a physical view these two hold the surroundings, as surfaces mirror them and as they light matte ones.
layout(set = 0, binding = 10) uniform samplerCube sunMap;
layout(set = 0, binding = 11) uniform samplerCube ambientMap;
#ifdef MIXED
// Quads have no fringes, and these stages have no sampler to spare.
vec4 brushAt(vec2 uv) { return vec4(1.0); }
#else
// src/graphics/scene/brush.cpp says what its channels hold.
layout(set = 0, binding = 12) uniform sampler2DArray brushTexture;

vec4 brushAt(vec2 uv) { return textureLod(brushTexture, vec3(uv, 0.0), 0.0); }
#endif

#include "view_light.glsl"

// Where a point of the flat world shows. Light and shadow are worked out before this, so they bend with the ground.
vec3 bent(vec3 position) {
    if (!VIEW(viewCurvature)) return position;
    vec2 away = position.xz - view.eye.xz;
    return position - vec3(0.0, view.look.curvature * dot(away, away), 0.0);
}

// Where a normal meets a cube from -1 to 1, which both light maps need to know.
struct Facing {
    vec3 point;
    bvec3 face;
};

Facing facingOf(vec3 normal) {
    // The nudge keeps a flat face that lies on the border of two cells on one side of it.
    normal += vec3(0.0011, 0.0023, 0.0004);
    vec3 sizes = abs(normal);
    float largest = max(sizes.x, max(sizes.y, sizes.z));
    return Facing(normal / largest, equal(sizes, vec3(largest)));
}

// The middle of the normal's cell in a cube that stays put while the map turns with the sun, so that the colour of a
// face changes smoothly. A smooth map has 0 cells.
vec3 cellOf(Facing facing, float cells) {
    if (cells == 0.0) return facing.point;
    float reach = 0.5 * cells;
    return mix(floor(facing.point * reach + reach) + (0.5 - reach), facing.point * reach, facing.face);
}

// Of the sun's colour, on a surface in no shadow.
vec3 sunShare(vec3 normal, Facing facing) {
    if (!VIEW(viewLightMaps) || view.look.sunCells < 0.0) return vec3(max(dot(normal, view.sun.vector.xyz), 0.0));
    return textureLod(sunMap, view.look.toSunMap * cellOf(facing, view.look.sunCells), 0.0).rgb;
}

vec3 ambientLight(Facing facing) {
    if (VIEW(viewEnvironment)) return textureLod(ambientMap, inEnvironment(facing.point), 0.0).rgb * view.physical.intensity;
    if (!VIEW(viewLightMaps) || view.look.ambientCells < 0.0) return view.ambient;
    return textureLod(ambientMap, view.look.toAmbientMap * cellOf(facing, view.look.ambientCells), 0.0).rgb;
}

float sunward(vec3 direction) {
    float share = 0.5 + 0.5 * dot(direction, view.look.toSun);
    return share * share * share;
}

// The colour of far fog, which is also the sky's behind the sun, stars and clouds.
vec3 hazeTowards(vec3 direction) {
    float towards = sunward(direction);
    vec3 color = mix(view.look.farAway, view.look.farSun, towards);
    if (view.look.hasSky == 0U) return color;
    // The horizon's colour climbs higher on the side of the sun.
    if (direction.y > 0.0) {
        float low = 1.0 - min(direction.y * mix(3.2, 1.9, towards), 1.0);
        color = mix(mix(view.look.middle, view.look.zenith, smoothstep(0.12, 0.8, direction.y)), color, low * low);
    }
    return color + view.look.glow * (0.012 / (1.012 - dot(direction, view.look.toSun)));
}

// The fog's colour, and in alpha how much of it there is.
vec4 fogAt(vec3 position) {
    float amount = clamp((distance(position, view.eye) - view.fogNear) * view.fogPerUnit, 0.0, 1.0);
    if (!VIEW(viewSunFog)) return vec4(view.fogColor, amount * amount);
    vec3 direction = bent(position) - view.eye;
    direction *= inversesqrt(max(dot(direction, direction), 1e-30));
    vec3 near = mix(view.look.nearAway, view.look.nearSun, sunward(direction));
    return vec4(mix(near, hazeTowards(direction), amount), amount > 0.0 ? pow(amount, view.look.fogCurve) : 0.0);
}

// Along the view axis, for a value of the depth buffer.
float distanceAt(float depth) {
    vec4 terms = view.look.depthTerms;
    return (terms.x + terms.y * depth) / max(terms.z + terms.w * depth, 1e-20);
}
