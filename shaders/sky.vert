#version 460
#extension GL_GOOGLE_include_directive : require

// One triangle that covers the target. The pass's matrix is the inverse of the scene's.

#include "records.glsl"

layout(location = 0) out vec3 vDirection;

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0.0, 1.0);
    vec4 far = pass.toClip * gl_Position;
    vDirection = far.xyz - view.eye * far.w;
}
