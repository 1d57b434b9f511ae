// Still water that shows `mirror`: the scene from the camera's reflection.
uniform sampler2D mirror;
uniform vec3 forward;
uniform float time;

const float tanHalfFov = 0.5206;  // of 55 degrees

void surface(inout Surface s) {
    vec2 p = s.position.xz;
    vec2 slope = sin(p.yx * 1.3 + 1.7 * sin(p * 0.7 + time * 0.6)) + 0.6 * sin(p * 4.1 + 2.0 * sin(p.yx * 1.9 - time));
    vec3 ray = normalize(s.position - s.eye);
    vec3 right = normalize(cross(forward, vec3(0, 1, 0)));
    vec2 size = vec2(textureSize(mirror, 0));
    vec2 onScreen = vec2(dot(ray, right) * size.y / size.x, dot(ray, cross(right, forward))) / dot(ray, forward);
    vec2 uv = 0.5 + 0.5 * onScreen / tanHalfFov + slope * vec2(0.008, 0.03) * min(-ray.y, 0.3);
    float fresnel = mix(0.45, 0.95, pow(1.0 + ray.y, 3.0));
    s.color = vec4(mix(vec3(0.01, 0.06, 0.08), texture(mirror, uv).rgb, fresnel), 1.0);
    s.unlit = true;
}
