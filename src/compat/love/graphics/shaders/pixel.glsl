// The inputs of a pixel stage. Needs builtins.glsl.

layout(location = 0) in vec4 VaryingTexCoord;
layout(location = 1) in vec4 VaryingColor;
layout(location = 2) flat in uint love_choice;

uint corsac_valueSet = love_choice;
