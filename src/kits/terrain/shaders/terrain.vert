#version 460
#extension GL_GOOGLE_include_directive : require

// A terrain's vertices. Details are spread out from one point here, and lit here too: they lie many deep, and a flat
// coat of colour is what a brush would leave anyway.

#include "records.glsl"

#include "look.glsl"
#define VERTEX_STAGE
#include "lighting.glsl"
#include "instances.glsl"
#define VARYING out
#include "terrain.glsl"
#ifdef GAME_SHADER
#include "footprint.glsl"
#include "sampling.glsl"
#include "game.glsl"
#endif

// A Vertex of src/kits/terrain/group_mesh.hpp.
layout(location = 0) in ivec4 inPositionAndTile;
layout(location = 1) in vec4 inNormal;
layout(location = 2) in uint inBytes;

// 1 nearby, and 0 from its reach on.
float growthOf(uint info, vec3 position) {
    float reach = float(info & terrainReachMask) * terrainReachStep;
    return smoothstep(0.0, 0.25, 1.0 - distance(position, view.eye) / reach);
}

// Gusts run over the land. Every wave fits a whole number of times into the distance after which `world` repeats.
vec3 windAt(vec3 world) {
    const float fit = 6.2831853 / 4096.0;
    float time = terrain.time;
    float gust = sin(dot(world.xz, vec2(97.0, 41.0) * fit) - 1.25 * time + sin(dot(world.xz, vec2(-23.0, 59.0) * fit)));
    float flutter = sin(dot(world, vec3(811.0, 1200.0, 647.0) * fit) - 3.5 * time);
    vec2 push = terrain.wind * (0.3 + 0.45 * gust + 0.16 * flutter) / 1.4;
    return vec3(push.x, -0.3 * length(push), push.y);
}

// Gives the corner's place, and moves `position` to where its light is taken.
vec3 spread(inout vec3 position, uint kind, uint info, uint bytes, vec3 normal) {
    uint corner = info >> terrainCornerShift;
    vec2 on = vec2(corner & 1U, corner >> 1 & 1U) * 2.0 - 1.0;
    float growth = growthOf(info, position);
    vec3 anchor = position, wind = windAt(vWorld);
    vWorld = vec3(on, 1.0);
    if (kind == terrainFringe) {
        if (VIEW(viewLampShadows)) vShadowLift = 0.5;
        vec3 outwards = unpackSnorm4x8(bytes).xyz * (127.0 / terrainFringeSteps);
        return on.y > 0.0 ? anchor + outwards * growth : anchor;
    }

    vec4 shape = unpackUnorm4x8(bytes);
    vec2 size = shape.xy * (255.0 / terrainSizeSteps);
    size *= size;
    float angle = shape.z * (6.2831853 * 255.0 / 256.0), sine = sin(angle), cosine = cos(angle);
    vec3 toEye, right;
    if (PASS(passDepthOnly)) {
        mat4 rows = transpose(pass.toClip);
        if (rows[3].xyz == vec3(0.0)) {
            toEye = -normalize(rows[2].xyz);
            right = normalize(rows[0].xyz);
        } else {
            // A lamp is where x, y and w are all 0. Leaves face that point, so that each side of its cube sees them alike.
            vec3 lamp = -(rows[0].xyz * rows[0].w + rows[1].xyz * rows[1].w) / dot(rows[0].xyz, rows[0].xyz) - rows[3].xyz * rows[3].w;
            toEye = normalize(lamp - anchor + vec3(0.0, 1e-6, 0.0));
            right = normalize(vec3(toEye.z, 0.0, 1e-6 - toEye.x));
        }
    } else {
        toEye = normalize(view.look.viewPoint.xyz - bent(anchor) * view.look.viewPoint.w + vec3(0.0, 1e-6, 0.0));
        right = normalize(view.look.right - toEye * dot(view.look.right, toEye) + vec3(1e-6));
        // Leaves part for the eye, rather than filling the picture.
        growth *= smoothstep(0.6, 1.6, distance(anchor, view.eye) / size.x);
    }
    vec3 up = cross(toEye, right);
    // Large dabs are made of more strokes.
    float width = size.x, strokes = 0.04 + 0.1 / max(width, 0.3);
    vWorld.z = size.x * strokes;
    vSide.a = size.y * strokes;
    size *= growth;
    if (VIEW(viewLampShadows)) vShadowLift = 1.25 * max(size.x, size.y);
    if (kind == terrainTuft) {
        vec3 stalk = normalize(vec3(0.0, 1.0, 0.0) + 0.6 * up) + right * sine + wind * (4.0 * shape.w);
        return anchor + right * (on.x * size.x) + stalk * (size.y * (0.55 * on.y + 0.45));
    }
    vec2 flatOffset = mat2(cosine, sine, -sine, cosine) * (on * size * 1.25);
    vec3 offset = right * flatOffset.x + up * flatOffset.y;
    // Towards the light, to be clear of its own shadow.
    vec3 toLight = VIEW(viewShadows) ? view.sun.vector.xyz : normal;
    position += 0.3 * offset + toLight * (0.9 * width);
    vNormal = normalize(normal + offset * (0.3 / max(size.x, 1e-3)) + 0.2 * toLight);
    return anchor + offset + wind * shape.w;
}

// So that a surface has one depth in every pipeline.
invariant gl_Position;

void main() {
    Placed placed = instances[gl_InstanceIndex];
    uint kind = uint(inNormal.w * 127.0 + 0.5), info = ~uint(inPositionAndTile.w), paint = placed.style & stylePaintMask;
    uint bytes = inBytes;
    const float perStep = 1.0 / float(stepsPerBlock);
    vec3 local = vec3(inPositionAndTile.xyz) * perStep;
    vec3 position = local + vec3(placed.rows[0].w, placed.rows[1].w, placed.rows[2].w);
    vWorld = local + vec3(placed.color & 0xffffU, 0.0, placed.color >> 16);
    vec3 normal = inNormal.xyz;
#ifdef GAME_SHADER
    vec2 uv = vWorld.xz;
    vec4 tint = vec4(1.0);
    runGameVertex(position, normal, uv, tint, vWorld);
    vShift = uv - vWorld.xz;
    vTint = tint;
#endif
    vec3 shown = position;
    vNormal = normal;
    if (DETAILS)
        shown = spread(position, kind, info, bytes, normal);
    else if (kind == terrainObject)
        shown.y = position.y -= (1.0 - growthOf(info, position)) * float(bytes & 0xffffU) * perStep;
    gl_Position = pass.toClip * vec4(bent(shown), 1.0);
    // A caster that is beyond a shadow map's near plane still casts.
    if (PASS(passDepthOnly) && !PASS(passFromCamera)) gl_Position.z = max(gl_Position.z, 0.0);
    vKindInfoPaint = ivec3(kind, inPositionAndTile.w, paint);
    if (PASS(passDepthOnly) && !USES(useCustom)) return;

    uint color = extras[parts[placed.part].colors + uint(gl_VertexIndex)];
    float glow = float(color >> 28) / 15.0;
    vColor = vec4(unpackUnorm4x8(color).rgb, float(color >> 24 & 15U) / 15.0);
    vSide.rgb = kind <= terrainMasonry ? unpackUnorm4x8(bytes).rgb : vColor.rgb;
    if (!DETAILS) vSide.a = glow;
    vPosition = DETAILS ? shown : position;
    if (WATER) vSide.x = float(bytes & 255U) / terrainDepthSteps - terrainShoreHeight;
    if (!DETAILS) return;

    // Grass is as the ground at its root, and paler at its tip.
    if (kind == terrainTuft) vSide.rgb *= vWorld.y > 0.0 ? vec3(1.26, 1.2, 1.1) : vec3(0.94);
    vec4 fog = VIEW(viewLights) ? fogAt(position) : vec4(0.0);
    vec3 ambient, light = terrainLight(position, normalize(vNormal), vColor.a, glow, ambient);
    // Light comes through leaves too, which keeps their own colour in the shade.
    if (kind == terrainDab && VIEW(viewLights)) light += 0.3 * vColor.a * ambientLight(facingOf(-vNormal)).g;
    fog.rgb = displayedLight(fog.rgb);
    vColor = vec4(throughFog(albedoOf(vSide.rgb) * light, fog.rgb, fog.a), 1.0 - fog.a);
#ifdef GAME_SHADER
    vLight = light;
    vFog = fog.rgb;
#endif
}
