// What every stage is told of its draw call. love/graphics/playback.cpp has the same layout.

layout(push_constant) uniform love_Builtins {
    mat4 transform;
    vec4 color;
    vec4 screenSize;  // in pixels, and then -1 and the height on the window, or 1 and 0 on a canvas
    vec2 perUnit;     // 2 over the target's size in LÖVE's units
    float pointSize;
    uint firstChoice;  // added to each quad's own; see vertex.glsl
} love_builtins;

layout(constant_id = 0) const bool love_isMesh = false;
layout(constant_id = 1) const bool love_isGammaCorrect = false;
layout(constant_id = 4) const bool love_drawsPoints = false;

// To OpenGL's clip space, whose y points up on the window and down on a canvas.
mat4 love_projection() {
    float down = love_builtins.screenSize.z;
    return mat4(love_builtins.perUnit.x, 0.0, 0.0, 0.0, 0.0, down * love_builtins.perUnit.y, 0.0, 0.0,
                0.0, 0.0, -0.1, 0.0, -1.0, -down, 0.0, 1.0);
}
