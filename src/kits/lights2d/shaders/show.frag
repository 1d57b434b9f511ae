#version 460

layout(push_constant) uniform Push {
    vec3 base;  // is taken from the light
    float scale;
} show;

layout(set = 0, binding = 0) uniform sampler2D light;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    vec3 value = max(textureLod(light, uv, 0.0).rgb - show.base, 0.0) * show.scale;
    // Less than one step of noise, which hides the bands of a slow fade.
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    color = vec4(max(value + noise * (0.9 / 255.0), 0.0), 0.0);
}
