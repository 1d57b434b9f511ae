// Screen-space reflections: a ray is followed through a copy of the scene, whose alpha is the distance.

layout(set = 3, binding = 3) uniform sampler2D sceneCopy;

vec2 inCopy(vec4 clip) { return clip.xy / clip.w * pass.toSceneCopy.xy + pass.toSceneCopy.zw; }

float sceneDistance(vec2 uv) {
    return texelFetch(sceneCopy, ivec2(clamp(uv, 0.0, 0.9999) * vec2(textureSize(sceneCopy, 0))), 0).a;
}

// The colour there, and in alpha a weight that falls to nothing at the picture's top and beyond its sides.
vec4 copyAt(vec2 uv) {
    float weight = smoothstep(0.0, 0.1, uv.y) * smoothstep(0.6, 0.5, abs(uv.x - 0.5));
    return vec4(textureLod(sceneCopy, uv, 0.0).rgb, weight);
}

// What the ray meets, with a weight of 0 where the picture does not show that.
vec4 reflectionOf(vec3 start, vec3 direction) {
    const int steps = 18;
    vec4 from = pass.toClip * vec4(start, 1.0), along = pass.toClip * vec4(direction, 0.0);
    if (along.w <= 0.0) return vec4(0.0);
    float before = 0.0, reach = 0.5 + 0.02 * from.w, growth = pow(1000.0 / reach, 1.0 / float(steps));
    for (int i = 0; i < steps; ++i, before = reach, reach *= growth) {
        vec4 at = from + along * reach;
        float seen = sceneDistance(inCopy(at));
        // What is much nearer than the ray only stands in front of it.
        if (seen > at.w || seen < from.w + 0.5 * before * along.w) continue;
        for (int j = 0; j < 4; ++j) {
            float middle = 0.5 * (before + reach);
            at = from + along * middle;
            if (sceneDistance(inCopy(at)) > at.w) before = middle;
            else reach = middle;
        }
        return copyAt(inCopy(from + along * reach));
    }
    vec2 vanishing = inCopy(along);
    return sceneDistance(vanishing) > from.w ? copyAt(vanishing) : vec4(0.0);
}
