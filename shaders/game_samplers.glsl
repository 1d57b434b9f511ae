// More ways to read textures, for a game's shader that names a sampler other than sampler2D. Needs game.glsl.

// GLSL converts no argument for a built-in function once a shader has overloaded its name.
vec4 textureLod(sampler2DArray image, vec3 at, int level) { return textureLod(image, at, float(level)); }
vec4 textureLod(samplerCube image, vec3 at, int level) { return textureLod(image, at, float(level)); }
vec4 textureLod(sampler3D image, vec3 at, int level) { return textureLod(image, at, float(level)); }

// The shadow samplers are the plain ones under other names. A depth canvas holds distances, which no device compares, so
// these do as a device would: they compare the four nearest texels, and mix the results.

// `distances` are in the order of textureGather, and `at` is in texels.
float shareInFront(vec4 distances, float given, vec2 at) {
    vec4 passed = step(given, distances);
    vec2 weights = fract(at - 0.5);
    return mix(mix(passed.w, passed.z, weights.x), mix(passed.x, passed.y, weights.x), weights.y);
}

float texture(Sampler2D image, vec3 at) {
    vec2 size = vec2(textureSize(image, 0)), texel = at.xy * size, corner = floor(texel - 0.5) + 0.5;
    vec4 distances;
    for (int i = 0; i < 4; ++i) distances[i] = textureLod(image, (corner + vec2(i == 1 || i == 2, i < 2)) / size, 0.0).r;
    return shareInFront(distances, at.z, texel);
}

float texture(sampler2DArray image, vec4 at) {
    vec2 size = vec2(textureSize(image, 0).xy), texel = at.xy * size;
    return shareInFront(textureGather(image, vec3((floor(texel - 0.5) + 1.0) / size, at.z)), at.w, texel);
}

float texture(samplerCube image, vec4 at) {
    vec3 sizes = abs(at.xyz), towards = at.xyz / max(sizes.x, max(sizes.y, sizes.z));
    vec3 across = vec3(1.0, 0.0, 0.0), down = vec3(0.0, -1.0, 0.0);
    if (sizes.z >= max(sizes.x, sizes.y)) across.x = towards.z;
    else if (sizes.y >= sizes.x) down = vec3(0.0, 0.0, towards.y);
    else across = vec3(0.0, 0.0, -towards.x);
    float halfSide = 0.5 * float(textureSize(image, 0).x);
    vec2 texel = halfSide * (vec2(dot(towards, across), dot(towards, down)) + 1.0);
    // To the corner where the four meet, so that no rounding can choose others. At an edge it stays on this face.
    vec2 shift = 0.99 * (floor(texel - 0.5) + 1.0 - texel) / halfSide;
    return shareInFront(textureGather(image, towards + shift.x * across + shift.y * down), at.w, texel);
}
