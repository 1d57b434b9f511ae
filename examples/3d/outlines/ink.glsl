// Darkens the picture where the distance jumps or the normal turns.

uniform sampler2D normals, depth;

void surface(inout Surface s) {
    const vec2 steps[5] = vec2[](vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(-1, 0), vec2(0, -1));
    vec3 normal[5];
    float nearness[5];
    for (int i = 0; i < 5; ++i) {
        vec2 uv = s.uv + steps[i] / vec2(textureSize(depth, 0));
        normal[i] = textureLod(normals, uv, 0.0).xyz;
        // One over the distance changes evenly across a flat face, however steeply it is seen.
        nearness[i] = 1.0 / textureLod(depth, uv, 0.0).r;
    }
    float jump = abs((nearness[1] + nearness[2] + nearness[3] + nearness[4]) / nearness[0] - 4.0);
    float turn = max(distance(normal[0], normal[1]), distance(normal[0], normal[2]));
    float edge = max(smoothstep(0.02, 0.04, jump), 0.7 * smoothstep(0.5, 0.8, turn));
    s.color.rgb = mix(s.color.rgb, vec3(0.13, 0.1, 0.2), edge);
}
