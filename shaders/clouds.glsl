// The sky's clouds. Needs look.glsl.

// The clouds' colour, and in alpha how much they hide. They are two flat coats of paint with ragged edges.
vec4 cloudsAt(vec3 direction) {
    vec2 at = direction.xz / (direction.y + 0.13) * 0.1 + vec2(view.look.drift, 0.0);
    // Strokes run level across the sky, whichever way the camera faces.
    vec2 around = direction.xz * 1.1 + direction.y * vec2(0.0, 5.0);
    float here = brushAt(at).g, body = here - (0.85 - 0.6 * view.look.clouds);
    if (body <= -0.13) return vec4(0.0);
    float strokes = brushAt(around).b + brushAt(around.yx * vec2(0.4, 1.0) + direction.y * vec2(0.0, 7.0)).b - 1.0;
    body += 0.13 * strokes;
    if (body <= 0.0) return vec4(0.0);
    // The side of a cloud that thins towards the sun or moon is the lit one.
    vec2 toLight = view.look.toSun.xz * (view.look.toSun.y < -0.2 ? -1.0 : 1.0) - direction.xz * 0.8;
    float slope = here - brushAt(at + toLight * 0.016).g + 0.08 * strokes - 0.3 * body;
    float lit = 0.55 * smoothstep(-0.075, -0.055, slope) + 0.45 * smoothstep(-0.02, 0.0, slope);
    vec3 color = mix(view.look.cloudShade, view.look.cloudLight, lit * mix(0.85, 1.0, sunward(direction)));
    color += view.look.glow * (0.04 / (1.04 - dot(direction, view.look.toSun)));
    return vec4(color, 0.42 * smoothstep(0.0, 0.02, body) + 0.45 * smoothstep(0.04, 0.07, body));
}

// The sky's colour in a direction above the horizon, with them in front of it. They die away towards the horizon.
vec3 behindClouds(vec3 color, vec3 direction) {
    float clear = smoothstep(0.03, 0.3, direction.y);
    if (clear <= 0.0) return color;
    vec4 cloud = cloudsAt(direction);
    return mix(color, cloud.rgb, cloud.a * clear);
}
