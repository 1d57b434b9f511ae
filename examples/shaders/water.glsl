uniform float time;
uniform vec3 sky;

// The height of one wave, and its slope along x and z.
vec3 wave(vec2 at, vec2 across, float height) {
    float phase = dot(at, across) + time * 1.6 * sqrt(length(across));
    return height * vec3(sin(phase), across * cos(phase));
}

vec3 sea(vec2 at) {
    return wave(at, vec2(0.5, 0.7), 0.16) + wave(at, vec2(-1.1, 0.9), 0.08) + wave(at, vec2(2.3, 1.7), 0.03) +
           wave(at, vec2(-0.9, 4.1), 0.015);
}

void vertex(inout Vertex v) { v.position.y += sea(v.position.xz).x; }

void surface(inout Surface s) {
    vec3 here = sea(s.position.xz);
    s.normal = normalize(vec3(-here.y, 1.0, -here.z));
    float mirror = pow(1.0 - max(dot(s.normal, normalize(s.eye - s.position)), 0.0), 4.0);
    s.color.rgb = mix(vec3(0.04, 0.3, 0.45), vec3(0.12, 0.55, 0.58), here.x * 1.6 + 0.5) * (1.0 - mirror);
    s.emission = sky * mirror;
}
