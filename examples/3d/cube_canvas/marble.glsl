uniform sampler3D noise;

void surface(inout Surface s) {
    float swirl = texture(noise, s.position / 16.0).r + 0.4 * texture(noise, s.position / 5.0).r;
    float vein = pow(abs(sin(s.position.x + s.position.z + 4.0 * swirl)), 0.4);
    s.color.rgb = mix(vec3(0.25, 0.22, 0.3), vec3(0.95, 0.92, 0.86), vein);
}
