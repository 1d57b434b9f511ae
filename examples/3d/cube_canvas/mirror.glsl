uniform samplerCube surroundings;

void surface(inout Surface s) {
    vec3 away = reflect(s.position - s.eye, normalize(s.normal));
    // Cube maps are left-handed, and the world is right-handed.
    s.color.rgb = 0.9 * texture(surroundings, away * vec3(1, 1, -1)).rgb;
    s.unlit = true;
}
