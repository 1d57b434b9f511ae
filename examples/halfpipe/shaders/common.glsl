// 1 within `radius` of zero, and smooth at any distance: a line that is thinner than a pixel fades.
float stripe(float x, float radius, float pixel) {
    return clamp((min(x + 0.5 * pixel, radius) - max(x - 0.5 * pixel, -radius)) / max(pixel, 1e-6), 0.0, 1.0);
}

float stripe(float x, float radius) { return stripe(x, radius, fwidth(x)); }

// The same about every whole number.
float stripes(float x, float radius) {
    float pixel = fwidth(x);
    return mix(stripe(fract(x + 0.5) - 0.5, radius, pixel), 2.0 * radius, smoothstep(0.3, 0.7, pixel));
}

float chance(vec2 cell) {
    vec3 mixed = fract(cell.xyx * vec3(0.1031, 0.1030, 0.0973));
    mixed += dot(mixed, mixed.yzx + 33.33);
    return fract((mixed.x + mixed.y) * mixed.z);
}

float noise(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(chance(cell), chance(cell + vec2(1, 0)), t.x), mix(chance(cell + vec2(0, 1)), chance(cell + 1.0), t.x), t.y);
}
