#version 460
#extension GL_GOOGLE_include_directive : require

#include "builtins.glsl"
#include "vertex.glsl"

layout(constant_id = 3) const bool clipsEachQuad = false;
layout(location = 3) out vec4 insideClip;  // how many pixels inside each edge

// A quad may name, from 1, a record whose uv is a scissor. The number is where a layer would be, and above the slot.
vec4 distancesInsideClip() {
    uint number = (love_quad.style >> love_layerShift & 2047U) | love_quad.style >> (love_choiceShift + 5U) << 11;
    if (number == 0U) return vec4(1.0);
    love_Quad clip = love_quads[number - 1U];
    // A little too much, so that no rounding error takes a whole number below itself.
    float scale = 0.5000005 * love_builtins.screenSize.y * love_builtins.perUnit.y;
    vec2 fromCorner = 0.5 * (gl_Position.xy + 1.0) * love_builtins.screenSize.xy - trunc(clip.second.zw * scale);
    return vec4(fromCorner, trunc(clip.last * scale) - fromCorner);
}

void main() {
    vec4 color = VertexColor;
    // The cubic that LÖVE takes for the curve of sRGB.
    if (love_isGammaCorrect) color.rgb *= 0.012522878 + color.rgb * (0.682171111 + color.rgb * 0.305306011);
    VaryingTexCoord = VertexTexCoord;
    VaryingColor = color * ConstantColor;
    love_finish(love_projection() * love_builtins.transform * VertexPosition);
    if (clipsEachQuad) insideClip = distancesInsideClip();
}
