// Places a corner of a line or a point, whose width is in pixels. Needs look.glsl.

// The share of the way from `inside` to `outside` at which the near plane cuts them.
float nearCut(vec4 inside, vec4 outside) {
    float room = inside.w - inside.z;
    return room / max(room - (outside.w - outside.z), 1e-30);
}

// `here` is the corner's own end, which moves to the near plane if it is behind that. `corner` is -1 or 1 in each axis.
vec4 strokeCorner(inout vec3 here, vec3 there, vec2 corner, float width) {
    vec3 shown = bent(here), other = bent(there);
    vec4 clip = pass.toClip * vec4(shown, 1.0), otherClip = pass.toClip * vec4(other, 1.0);
    bool behind = clip.z > clip.w, otherBehind = otherClip.z > otherClip.w;
    if (behind && otherBehind) return vec4(0.0, 0.0, 2.0, 1.0);
    if (behind) {
        float share = nearCut(otherClip, clip);
        here = mix(there, here, share);
        shown = mix(other, shown, share);
        clip = mix(otherClip, clip, share);
    } else if (otherBehind) {
        otherClip = mix(clip, otherClip, nearCut(clip, otherClip));
    }

    // It takes the depth of a point that is nearer by its own width, so that it shows on a surface that it lies on.
    if (VIEW(viewPerspective)) {
        float unitsPerPixel = clip.w / max(length((pass.toClip * vec4(view.look.right, 0.0)).xy * view.halfTarget), 1e-30);
        vec3 toEye = view.look.viewPoint.xyz - shown * view.look.viewPoint.w;
        float range = length(toEye) / max(abs(view.look.viewPoint.w), 1e-30);
        float lift = min((width + 1.0) * unitsPerPixel, 0.05 * range);
        vec4 lifted = clip + pass.toClip * vec4(toEye * (lift * inversesqrt(dot(toEye, toEye) + 1e-30)), 0.0);
        clip.z = lifted.z / lifted.w * clip.w;
    }
    clip.z = min(clip.z, clip.w);

    // The ends are square, and reach half the width past their points. With no length, that makes an upright square.
    vec2 along = (clip.xy / clip.w - otherClip.xy / otherClip.w) * view.halfTarget * corner.x;
    along = dot(along, along) > 1e-6 ? normalize(along) : vec2(1.0, 0.0);
    clip.xy += (along * corner.x + vec2(along.y, -along.x) * corner.y) * (0.5 * width * clip.w) / view.halfTarget;
    return clip;
}
