#version 460
#extension GL_GOOGLE_include_directive : require

// A panorama as the background, in the place of the sky.

#include "records.glsl"

#include "look.glsl"
#include "panorama.glsl"

layout(location = 0) in vec3 vDirection;
layout(location = 0) out vec4 outColor;

void main() {
    vec3 direction = inEnvironment(normalize(vDirection));
    vec3 light = panoramaAt(direction, length(dFdx(direction)));
    float level = environmentLevel(view.physical.blur);
    if (level > 0.0) {
        // Four readings hide the texels of so small a map.
        vec3 right = normalize(cross(direction, vec3(1e-4, 1.0, 0.0))) * (exp2(level) / float(textureSize(sunMap, 0).x));
        vec3 up = cross(right, direction);
        vec3 sum = textureLod(sunMap, direction + right, level).rgb + textureLod(sunMap, direction - right, level).rgb +
                   textureLod(sunMap, direction + up, level).rgb + textureLod(sunMap, direction - up, level).rgb;
        light = mix(light, 0.25 * sum, min(2.0 * level, 1.0));
    }
    outColor = forTarget(vec4(light * view.physical.intensity, 1.0));
}
