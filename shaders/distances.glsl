// Turns a depth buffer into distances in front of the camera. `nearestDepth` is defined first.

layout(push_constant) uniform DistanceBlock { vec4 terms; };

layout(location = 0) out vec4 outDistance;

void main() {
    float depth = nearestDepth(ivec2(gl_FragCoord.xy));
    outDistance = vec4((terms.x + terms.y * depth) / max(terms.z + terms.w * depth, 1e-20), 0.0, 0.0, 1.0);
}
