// How a surface reflects one light. A physical view has glTF's model of metal and roughness: GGX with height-correlated
// masking and Schlick's Fresnel term, over a Lambertian base. Light is in units in which 1, from straight above, shows a
// white matte surface as 1.

// What is the same for all the lights at a pixel.
struct Reflector {
    bool isGlossy;  // otherwise it is white and matte, and its stage multiplies the light by a colour
    vec3 normal, toEye;
    float facing;        // the cosine between those two
    float alphaSquared;  // alpha is the square of the roughness
    vec3 diffuse;
    // The Fresnel term seen straight on and edge on, raised by the light that bounces among the microfacets.
    vec3 straight, grazing;
};

Reflector reflector = Reflector(false, vec3(0.0), vec3(0.0), 0.0, 0.0, vec3(0.0), vec3(0.0), vec3(0.0));

// `radiance` is what arrives from the direction `toLight`, after any falloff and shadow.
// `normal` is the surface's own, before any normal map.
vec3 shadeLight(vec3 toLight, vec3 radiance, vec3 normal) {
    float cosine = max(dot(normal, toLight), 0.0);
    if (!VIEW(viewPhysical) || !reflector.isGlossy) return radiance * cosine;
    // A bump is lit only while the light is above the surface that it stands on.
    cosine = clamp(dot(reflector.normal, toLight), 0.0, 8.0 * cosine);
    vec3 halfway = toLight + reflector.toEye;
    halfway *= inversesqrt(max(dot(halfway, halfway), 1e-12));
    // The cross product keeps the precision that one minus the square of the cosine would lose.
    vec3 across = cross(reflector.normal, halfway);
    float a2 = reflector.alphaSquared, facing = reflector.facing, spread = mix(a2, 1.0, dot(across, across));
    float masking = cosine * sqrt(mix(a2, 1.0, facing * facing)) + facing * sqrt(mix(a2, 1.0, cosine * cosine));
    float edge = 1.0 - clamp(dot(toLight, halfway), 0.0, 1.0), edge2 = edge * edge;
    vec3 fresnel = mix(reflector.straight, reflector.grazing, edge2 * edge2 * edge);
    return radiance * cosine * (reflector.diffuse + fresnel * (0.5 * a2 / (spread * spread * masking)));
}
