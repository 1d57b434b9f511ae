// Adds up where each pixel of the picture is to be read from, as a step in its uv. `sceneDepth` and `depthSize` are
// declared first, as the depth has one sample or several.

#include "records.glsl"
#define VARYING in
#include "distortion_varyings.glsl"

#include "footprint.glsl"
#include "look.glsl"
#include "post_flags.inc"
#include "sampling.glsl"

layout(location = 0) out vec4 outStep;

float thicknessAt(vec2 local) {
    Paint paint = paints[vStyle & stylePaintMask];
    if (!USES(useTexture) || (paint.info & paintTextured) == 0U) {
        float inside = max(1.0 - local.y * local.y - ((vStyle & effectBeam) != 0U ? 0.0 : local.x * local.x), 0.0);
        return inside * inside * inside;
    }
    vec4 region = regionOf(paint);
    vec2 texel = clamp(paint.uv.xy + (0.5 + 0.5 * local) * paint.uv.zw, region.xy + 0.5, region.zw - 0.5);
    return fetch(ownTexture, paint.info, textureSizeOf(paint.info), texel, 0.0).a;
}

vec2 lensStep() {
    const vec2 apart = vec2(1.0 / 16.0, 0.0);
    return 0.1 / (2.0 * apart.x) * vec2(thicknessAt(vLocal + apart) - thicknessAt(vLocal - apart),
                                        thicknessAt(vLocal + apart.yx) - thicknessAt(vLocal - apart.yx));
}

vec2 waveStep(float halfWidth) {
    float radius = length(vLocal), t = (radius - 1.0) / halfWidth + 1.0, inside = max(1.0 - t * t, 0.0);
    return -vLocal / max(radius, halfWidth) * (halfWidth * inside * inside);
}

// The rates are whole numbers, so that the time may wrap round at 2 pi.
vec2 hazeStep(float time) {
    vec2 p = 14.0 * vLocal;
    float inside = max(1.0 - dot(vLocal, vLocal), 0.0);
    vec2 ripples = vec2(sin(1.3 * p.y + 9.0 * time + 1.7 * sin(0.7 * p.x + 2.0 * time)) + 0.6 * sin(2.3 * p.y - 0.9 * p.x + 13.0 * time),
                        sin(0.9 * p.y + 7.0 * time + 1.9 * sin(1.1 * p.x - 3.0 * time)));
    return 0.04 * inside * inside * ripples;
}

// How much of the effect shows in front of what is at `uv`.
float shareAt(vec2 uv) {
    vec2 size = vec2(depthSize().xy);
    float solid = texelFetch(sceneDepth, ivec3(clamp(uv * size, vec2(0.0), size - 1.0), 0), 0).r;
    return 1.0 - smoothstep(0.0, 1.0, (distanceAt(gl_FragCoord.z) - distanceAt(solid)) / vShape.z);
}

void main() {
    mat2 toLocal = mat2(dFdx(vLocal), dFdy(vLocal));
    vec2 perPixel = 0.5 / view.halfTarget;
    vec2 local = (vStyle & distortionWave) != 0U ? waveStep(vShape.y) : (vStyle & distortionHaze) != 0U ? hazeStep(vShape.y) : lensStep();
    vec2 change = abs(determinant(toLocal)) > 1e-20 ? inverse(toLocal) * local * perPixel * vShape.x : vec2(0.0);
    // A nearer solid is neither bent nor smeared over what lies beside it.
    vec2 uv = gl_FragCoord.xy * perPixel;
    if (USES(useSoftness)) change *= min(shareAt(uv), shareAt(uv + change + sign(change) * perPixel));
    outStep = vec4(clamp(change, -1.0, 1.0), 0.0, 0.0);
}
