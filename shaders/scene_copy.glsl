// Halves a scene, and gives each pixel its distance. `depths` is declared first.

layout(set = 0, binding = 1) uniform sampler2DArray colors;
layout(push_constant) uniform SceneCopyBlock {
    vec4 terms;
    ivec4 corners;  // the scene's first pixel and its last
};

layout(location = 0) out vec4 outColor;

void main() {
    ivec2 first = corners.xy + 2 * ivec2(gl_FragCoord.xy), last = min(first + 1, corners.zw);
    float depth = texelFetch(depths, first, 0).r;
    vec3 color = 0.5 * (texelFetch(colors, ivec3(first, 0), 0).rgb + texelFetch(colors, ivec3(last, 0), 0).rgb);
    // The sky is as far as a half float goes.
    outColor = vec4(color, depth > 0.0 ? min((terms.x + terms.y * depth) / max(terms.z + terms.w * depth, 1e-20), 6e4) : 6e4);
}
