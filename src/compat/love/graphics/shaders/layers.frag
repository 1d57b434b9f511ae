#version 460
#extension GL_GOOGLE_include_directive : require

#include "builtins.glsl"
#include "pixel.glsl"

layout(set = 1, binding = 0) uniform sampler2DArray MainTex;
layout(location = 3) in vec4 insideClip;  // unused
layout(location = 0) out vec4 color;

void main() { color = VaryingColor * texture(MainTex, VaryingTexCoord.xyz); }
