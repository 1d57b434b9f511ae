// An old television: a bulging screen, colours that do not quite meet, and scan lines.

uniform float bulge;

void post(inout Post p) {
    vec2 centered = 2.0 * p.uv - 1.0;
    centered *= 1.0 + bulge * centered.yx * centered.yx;
    vec2 uv = 0.5 + 0.5 * centered, slip = vec2(0.0012, 0.0);
    vec3 color = vec3(texture(p.image, uv + slip).r, texture(p.image, uv).g, texture(p.image, uv - slip).b);
    float lines = 0.95 + 0.25 * cos(uv.y * p.size.y * 2.0);
    vec2 inside = 1.0 - smoothstep(0.99, 1.0, abs(centered));
    p.color.rgb = color * lines * inside.x * inside.y;
}
