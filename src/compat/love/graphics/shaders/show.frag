#version 460

// Shows a picture that was drawn off screen. An sRGB one is read as linear light, and has to be encoded again.

layout(constant_id = 1) const bool isGammaCorrect = false;

layout(set = 0, binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = texture(picture, uv);
    if (isGammaCorrect)
        color.rgb = mix(1.055 * pow(color.rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * color.rgb, lessThan(color.rgb, vec3(0.0031308)));
}
