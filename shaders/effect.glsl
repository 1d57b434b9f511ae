// Makes four vertices of each effect record. Needs look.glsl.

// An EffectRecord of src/graphics/scene/uniforms.hpp; src/graphics/frame/effects.hpp says what its shape holds.
struct Effect {
    float x, y, z, width, shapeA, shapeB, shapeC;
    uint color, style;
};

layout(set = 0, binding = 1, std430) readonly buffer EffectBlock { Effect effects[]; };

struct EffectCorner {
    vec3 middle;    // of a billboard, or of this end of a beam, before the ground bends
    vec3 offset;    // from there to the corner
    vec4 clip;
    vec2 uv;
    vec2 pixels;    // a billboard's width and height
    float opacity;  // below 1 where it was widened to a pixel
};

bool isBeam(uint style) { return USES(useBeams) && (style & effectBeam) != 0U; }

EffectCorner cornerOf(Effect effect, int index) {
    vec2 at = vec2(index & 1, index >> 1);
    vec3 shape = vec3(effect.shapeA, effect.shapeB, effect.shapeC), start = vec3(effect.x, effect.y, effect.z);
    bool beam = isBeam(effect.style);
    EffectCorner corner;
    corner.uv = vec2(at.x, 1.0 - at.y);
    corner.middle = beam ? start + shape * at.x : start;
    vec4 clip = pass.toClip * vec4(bent(corner.middle), 1.0);

    // Anything thinner than a pixel would flicker as it moves, so it grows fainter instead.
    float perUnit = length((pass.toClip * vec4(view.look.right, 0.0)).xy * view.halfTarget) / max(clip.w, 1e-9);
    float growth = max(1.0 / max(effect.width * perUnit, 1e-9), 1.0);
    if (beam) {
        vec3 toEye = view.look.viewPoint.xyz - bent(start) * view.look.viewPoint.w;
        if (VIEW(viewCurvature)) shape = bent(start + shape) - bent(start);
        vec3 side = cross(toEye * inversesqrt(dot(toEye, toEye) + 1e-30), shape * inversesqrt(dot(shape, shape) + 1e-30));
        corner.offset = (dot(side, side) > 1e-12 ? normalize(side) : view.look.up) * ((at.y - 0.5) * effect.width * growth);
        corner.pixels = vec2(1.0);
        corner.opacity = 1.0 / growth;
    } else {
        vec2 size = vec2(effect.width, shape.y) * growth, side = (at - 0.5) * size;
        float angle = (effect.style & effectMist) != 0U ? 0.0 : shape.x, sine = sin(angle), cosine = cos(angle);
        corner.offset = view.look.right * (side.x * cosine - side.y * sine) + view.look.up * (side.x * sine + side.y * cosine);
        corner.pixels = size * perUnit;
        corner.opacity = 1.0 / (growth * growth);
    }
    corner.clip = clip + pass.toClip * vec4(corner.offset, 0.0);
    return corner;
}
