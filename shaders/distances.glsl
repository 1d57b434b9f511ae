// Turns a depth buffer into distances in front of the camera. `nearestDepth` is defined first.

layout(constant_id = 1) const uint onlyEmpty = 0U;
layout(push_constant) uniform DistanceBlock { vec4 terms; };

layout(location = 0) out vec4 outDistance;

void main() {
    float depth = nearestDepth(ivec2(gl_FragCoord.xy));
    if (onlyEmpty != 0U && depth > 0.0) discard;
    outDistance = vec4((terms.x + terms.y * depth) / max(terms.z + terms.w * depth, 1e-20), 0.0, 0.0, 1.0);
}
