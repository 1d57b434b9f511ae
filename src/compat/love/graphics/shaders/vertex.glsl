// The inputs of a vertex stage, which are a mesh's attributes or a corner of a Quad record. Needs builtins.glsl.

layout(location = 0) in vec4 love_meshPosition;
layout(location = 1) in vec4 love_meshTexCoord;
layout(location = 2) in vec4 love_meshColor;

layout(location = 0) out vec4 VaryingTexCoord;
layout(location = 1) out vec4 VaryingColor;
layout(location = 2) flat out uint love_choice;

// A textured quad has three corners and a rectangle of uv. A plain one has four corners, and a fifth pair unused.
struct love_Quad {
    vec4 first, second;
    vec2 last;
    uint color, style;
};
layout(set = 0, binding = 0, std430) readonly buffer love_QuadBlock { love_Quad love_quads[]; };

// Bit 0 of a style marks a plain quad, the next 4 its transparent corners, and the next 11 a layer. The upper half is a
// slot for the engine's stages, and a set of values for a game's.
const uint love_plain = 1U, love_fadeShift = 1U, love_layerShift = 5U, love_choiceShift = 16U;

love_Quad love_readQuad() {
    if (love_isMesh) return love_Quad(vec4(0.0), vec4(0.0), vec2(0.0), 0U, 0U);
    return love_quads[gl_VertexIndex >> 2];
}

vec4 love_readPosition(love_Quad quad) {
    if (love_isMesh) return love_meshPosition;
    int corner = gl_VertexIndex & 3;
    vec2 fourth = (quad.style & love_plain) != 0U ? quad.second.zw : quad.first.zw - quad.first.xy + quad.second.xy;
    return vec4(corner == 0 ? quad.first.xy : corner == 1 ? quad.first.zw : corner == 2 ? quad.second.xy : fourth, 0.0, 1.0);
}

vec4 love_readTexCoord(love_Quad quad) {
    if (love_isMesh) return love_meshTexCoord;
    if ((quad.style & love_plain) != 0U) return vec4(0.0, 0.0, 0.0, 1.0);
    return vec4((gl_VertexIndex & 2) == 0 ? quad.second.z : quad.last.x, (gl_VertexIndex & 1) == 0 ? quad.second.w : quad.last.y,
                float(quad.style >> love_layerShift & 2047U), 1.0);
}

vec4 love_readColor(love_Quad quad) {
    if (love_isMesh) return love_meshColor;
    vec4 color = unpackUnorm4x8(quad.color);
    if ((quad.style >> (love_fadeShift + uint(gl_VertexIndex & 3)) & 1U) != 0U) color.a = 0.0;
    return color;
}

love_Quad love_quad = love_readQuad();
uint corsac_valueSet = love_builtins.firstChoice + (love_quad.style >> love_choiceShift);
vec4 VertexPosition = love_readPosition(love_quad);
vec4 VertexTexCoord = love_readTexCoord(love_quad);
vec4 VertexColor = love_readColor(love_quad);
vec4 ConstantColor = love_builtins.color;

// The last thing that `main` does, with a position in OpenGL's clip space.
void love_finish(vec4 clip) {
    clip.y *= love_builtins.screenSize.z;
    // OpenGL's window is upside down, so there a level edge through the centres of pixels covers them if it is a shape's
    // lower edge, and not its upper one. Moving it down by the rasteriser's least step has the same effect.
    float halfHeight = 0.5 * love_builtins.screenSize.y;
    if (love_builtins.screenSize.z < 0.0 && abs(fract((clip.y / clip.w + 1.0) * halfHeight) - 0.5) < 1.0 / 512.0)
        clip.y += clip.w / (256.0 * halfHeight);
    gl_Position = vec4(clip.xy, 0.5 * (clip.z + clip.w), clip.w);
    if (love_drawsPoints) gl_PointSize = love_builtins.pointSize;
    love_choice = corsac_valueSet;
}
