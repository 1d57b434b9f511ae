uniform sampler2D pattern;
uniform float gone;  // from 0 to 1

void surface(inout Surface s) {
    float left = texture(pattern, s.uv * vec2(2.0, 1.0)).r - gone;
    if (left < 0.0) discard;
    float ember = 1.0 - smoothstep(0.0, 0.06, left);
    s.color.rgb *= smoothstep(0.0, 0.14, left);
    s.emission = vec3(1.6, 0.55, 0.1) * ember;
}
