#version 460
#extension GL_GOOGLE_include_directive : require

#include "builtins.glsl"
#include "vertex.glsl"

void main() {
    vec4 color = VertexColor;
    // The cubic that LÖVE takes for the curve of sRGB.
    if (love_isGammaCorrect) color.rgb *= 0.012522878 + color.rgb * (0.682171111 + color.rgb * 0.305306011);
    VaryingTexCoord = VertexTexCoord;
    VaryingColor = color * ConstantColor;
    love_finish(love_projection() * love_builtins.transform * VertexPosition);
}
