// Reading an equirectangular panorama, whose middle lies towards -Z. It is bound as `ownTexture`.

// `angle` is how much of it, in radians, one reading stands for.
vec3 panoramaAt(vec3 direction, float angle) {
    const float pi = 3.14159265;
    vec2 uv = vec2(0.5 + atan(direction.x, -direction.z + 1e-20) / (2.0 * pi), 0.5 - atan(direction.y, length(direction.xz)) / pi);
    return textureLod(ownTexture, vec3(uv, 0.0), log2(angle * float(textureSize(ownTexture, 0).y) / pi)).rgb;
}
