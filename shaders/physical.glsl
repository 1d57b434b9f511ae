// All the light that a surface of a physical view reflects. Needs lighting.glsl.

#include "material_flags.inc"

// What a material and a game's shader say of a pixel, beside its colour and its normal.
struct Finish {
    float metallic, roughness, occlusion;
};

#ifndef COMPUTE_STAGE
// Normals that differ within a pixel spread its highlight as roughness does, and would otherwise make it flicker. This is
// Tokuyoshi and Kaplanyan's "Improved Geometric Specular Antialiasing". It gives what to add to the square of alpha, and
// must be called before any pixel is discarded.
float spreadInPixel(vec3 normal) {
    vec3 dx = dFdx(normal), dy = dFdy(normal);
    return min(0.15 * (dot(dx, dx) + dot(dy, dy)), 0.18);
}
#endif

float alphaSquaredOf(float roughness, float spread) {
    float given = clamp(roughness, 0.0, 1.0);
    return min(given * given * given * given + spread, 1.0);
}

// Of light from all sides: the share that GGX reflects in one bounce if its Fresnel term is 1, and the mean over that of
// Schlick's fifth power. These are least-squares fits to the integrals, and within 0.025 up to 78 degrees.
vec2 singleBounce(float facing, float perceived) {
    const mat4 lost = mat4(3.1374, -14.1247, 18.6081, -7.3931, -15.7279, 84.0233, -122.5174, 52.2095,
                           23.2213, -133.6734, 208.7799, -93.1580, -10.7732, 65.3520, -106.0041, 48.7352);
    const mat4 edge = mat4(0.0004, -0.0280, 0.3154, 0.9185, 0.0113, -0.5806, 5.1978, -7.5611,
                           -0.0318, 1.8777, -13.9016, 14.1027, 0.0209, -1.2798, 8.5489, -7.5295);
    vec4 powers = vec4(1.0, perceived, perceived * perceived, perceived * perceived * perceived);
    float x = sqrt(facing), y = (1.0 - facing) * (1.0 - facing);
    return clamp(vec2(1.0 - perceived * dot(lost * powers, vec4(1.0, x, facing, x * facing)),
                      dot(edge * powers, vec4(1.0, y, y * y, y * y * y))), 0.0, 1.0);
}

// What the surroundings show in a surface of that roughness.
vec3 mirroredLight(vec3 direction, float perceived) {
    if (!VIEW(viewEnvironment)) return view.ambient;
    return textureLod(sunMap, inEnvironment(direction), environmentLevel(perceived)).rgb * view.physical.intensity;
}

// `faceNormal` is from before any normal map, and `spread` from spreadInPixel. The surroundings are dimmed by `open`.
vec3 reflectedLight(vec3 position, vec3 faceNormal, vec3 normal, vec3 albedo, Finish finish, float spread, vec3 open) {
    vec3 toEye = view.look.viewPoint.xyz - bent(position) * view.look.viewPoint.w;
    toEye *= inversesqrt(max(dot(toEye, toEye), 1e-30));
    float facing = clamp(abs(dot(normal, toEye)), 1e-3, 1.0), metal = clamp(finish.metallic, 0.0, 1.0);
    float a2 = alphaSquaredOf(finish.roughness, spread), alpha = sqrt(a2), perceived = sqrt(alpha);

    // The metal is in rgb, and the coat of a non-metal in the fourth. The later bounces are those of Fdez-Aguera's
    // "A Multiple-Scattering Microfacet Model for Real-Time Image-Based Lighting".
    vec2 bounce = singleBounce(facing, perceived);
    vec4 straight = vec4(clamp(albedo, 0.0, 1.0), 0.04);
    vec4 first = bounce.x * mix(straight, vec4(1.0), bounce.y);
    vec4 gain = 1.0 / (1.0 - (1.0 - bounce.x) * mix(straight, vec4(1.0), 1.0 / 21.0));
#define BY_METAL(both) mix(vec3((both).a), (both).rgb, metal)
    vec3 diffuse = albedo * ((1.0 - metal) * (1.0 - first.a * gain.a));
    // No lamp is a point, and a mirror would never show one that was.
    const float smallestLamp = 2e-5;
    reflector = Reflector(true, normal, toEye, facing, max(a2, smallestLamp), diffuse, BY_METAL(straight * gain), BY_METAL(gain));

    float occluded = clamp(finish.occlusion, 0.0, 1.0) * ambientOcclusion();
    // Lagarde and de Rousiers, "Moving Frostbite to Physically Based Rendering": a rough lobe leans to the normal, and a
    // narrow one is less occluded.
    vec3 mirrored = reflect(-toEye, normal);
    float unblocked = clamp(pow(facing + occluded, exp2(-16.0 * alpha - 1.0)) - 1.0 + occluded, 0.0, 1.0);
    vec3 lobe = mix(normal, mirrored, (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha));
    vec3 around = BY_METAL(first) * mirroredLight(lobe, perceived) * unblocked +
                  (BY_METAL(first * (gain - 1.0)) + diffuse) * ambientLight(facingOf(normal)) * occluded;
    return around * open + directLight(position, faceNormal, facingOf(faceNormal));
}
