// The cones and shadows of binned lights, for fragment stages. src/graphics/scene/lamp_atlas.cpp lays out the maps.

// A point of a map is given by its tangents from the map's forward axis.
struct LampShadow {
    vec3 right;
    float strength;  // 0 for no shadow
    vec3 up;
    float clearance;  // a map holds this over the distance along its forward axis
    float spacing;    // of the taps
    float offset;     // along the normal, for each unit of distance
    float edge;       // no tap goes further out
    uint isCube;
    vec4 tiles[6];  // the uv of its middle, its page, and its uv for each unit of tangent, which is 0 if it has no tile
};

struct Lamp {
    vec3 axis;
    float chord;     // from the axis to the edge of the cone, between directions of length 1
    float perChord;  // how quickly the light grows inside that edge
    uint inverseSquare;
    LampShadow shadow;
};

layout(set = 0, binding = 16, std430) readonly buffer LampBlock { Lamp lamps[]; };
layout(set = 0, binding = 17) uniform sampler2DArrayShadow lampAtlas;

// A shape that is drawn facing each light, as a leaf is, sets how far it may reach towards a lamp in that lamp's map.
float shadowLift = 0.0;

float coneShare(uint lamp, vec3 toLight) {
    return smoothstep(0.0, 1.0, (lamps[lamp].chord - length(lamps[lamp].axis + toLight)) * lamps[lamp].perChord);
}

// The share of a lamp's light that gets past its shadows.
float lampUnshadowed(uint lamp, vec3 fromLamp, vec3 normal) {
    float strength = lamps[lamp].shadow.strength;
    if (strength == 0.0) return 1.0;
    mat3 axes = mat3(lamps[lamp].shadow.right, lamps[lamp].shadow.up, lamps[lamp].axis);
    vec3 at = fromLamp * axes;
    normal = normal * axes;
    at += normal * (lamps[lamp].shadow.offset * max(abs(at.x), max(abs(at.y), abs(at.z))));

    uint side = 0U;
    if (lamps[lamp].shadow.isCube != 0U) {
        vec3 sizes = abs(at);
        side = sizes.z >= max(sizes.x, sizes.y) ? 0U : sizes.x >= sizes.y ? 2U : 4U;
        at = side == 0U ? at : side == 2U ? at.yzx : at.zxy;
        normal = side == 0U ? normal : side == 2U ? normal.yzx : normal.zxy;
        vec3 flip = at.z < 0.0 ? vec3(-1.0, 1.0, -1.0) : vec3(1.0);
        side += at.z < 0.0 ? 1U : 0U;
        at *= flip;
        normal *= flip;
    }
    vec4 tile = lamps[lamp].shadow.tiles[side];
    float clearance = lamps[lamp].shadow.clearance, spacing = lamps[lamp].shadow.spacing, edge = lamps[lamp].shadow.edge;
    if (tile.w == 0.0 || at.z <= clearance) return 1.0;

    // Each tap is compared with the surface's own plane where that is nearer to the lamp, so no bias needs to cover the
    // width of the filter.
    vec2 middle = at.xy / at.z, slope = clearance * spacing * normal.xy / min(dot(normal, at), -0.05 * at.z);
    float depth = 1.0001 * clearance / at.z;
#define TAP(way) \
    texture(lampAtlas, vec4(tile.xy + clamp(middle + (way) * spacing, -edge, edge) * tile.w, tile.z, depth + max(dot(slope, way), 0.0)))
    float share = 0.25 * (TAP(vec2(-0.55, -0.55)) + TAP(vec2(0.55, -0.55)) + TAP(vec2(-0.55, 0.55)) + TAP(vec2(0.55, 0.55)));
    // Four taps would leave gaps in a wide filter.
    if (spacing * tile.w * float(textureSize(lampAtlas, 0).x) > 2.01) {
        float sides = TAP(vec2(-0.8, 0.0)) + TAP(vec2(0.8, 0.0)) + TAP(vec2(0.0, -0.8)) + TAP(vec2(0.0, 0.8));
        share = 0.4 * share + 0.1 * sides + 0.2 * TAP(vec2(0.0));
    }
#undef TAP
    return mix(1.0, share, strength);
}
