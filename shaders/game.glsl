// What a game's shader sees; docs/shaders.md describes it. Its text follows the stage's own, and src/graphics/glsl/names.cpp
// lists the names that the two share. Needs sampling.glsl.

#include "slots.glsl"

// A SamplerRecord of src/graphics/frame/program.hpp. The game spells it sampler2D.
struct Sampler2D {
    vec4 corsacSamplerUv;
    vec4 corsacSamplerRegion;
    uint corsacSamplerInfo;
    uint corsacSamplerRowsAndSlot;
};

struct Vertex {
    vec3 position;
    vec3 normal;
    vec2 uv;
    vec4 color;
    vec4 data;
    vec3 local;
    vec3 eye;
};

struct Surface {
    vec4 color;
    vec3 normal;
    vec3 emission;
    vec2 uv;
    vec3 position;
    vec4 tint;
    vec4 data;
    Sampler2D image;
    vec2 pixel;
    vec3 eye;
    vec4 color2, color3, color4, color5, color6, color7, color8;
    float metallic, roughness, occlusion;
    bool unlit;
};

struct Post {
    vec4 color;
    vec2 uv;
    Sampler2D image;
    vec2 pixel;
    vec2 size;
};

void vertex(inout Vertex v);
void surface(inout Surface s);
void post(inout Post p);

// `dx` and `dy` are in texels.
vec4 sampleForGame(Sampler2D image, vec2 uv, vec2 dx, vec2 dy) {
    uint info = image.corsacSamplerInfo;
    vec4 color = sampleSlot(image.corsacSamplerRowsAndSlot >> 16, image.corsacSamplerUv.xy + uv * image.corsacSamplerUv.zw, dx, dy,
                            image.corsacSamplerRegion, info, image.corsacSamplerRowsAndSlot & 0xffffU);
    // With no branch, so that a GPU can start all of a shader's reads before it waits for the first.
    color.rgb /= mix(1.0, color.a, all(bvec2((info & paintPremultiplied) == 0U, color.a > 0.0)));
    return mix(color, vec4(1.0), bvec4((info & paintTextured) == 0U));
}

vec4 textureLod(Sampler2D image, vec2 uv, float level) {
    return sampleForGame(image, uv, vec2(exp2(level), 0.0), vec2(0.0, exp2(level)));
}

vec4 textureGrad(Sampler2D image, vec2 uv, vec2 dx, vec2 dy) {
    return sampleForGame(image, uv, dx * image.corsacSamplerUv.zw, dy * image.corsacSamplerUv.zw);
}

vec4 texture(Sampler2D image, vec2 uv, float bias) {
#ifdef FRAGMENT_STAGE
    return textureGrad(image, uv, dFdx(uv) * exp2(bias), dFdy(uv) * exp2(bias));
#else
    return textureLod(image, uv, 0.0);
#endif
}

vec4 texture(Sampler2D image, vec2 uv) { return texture(image, uv, 0.0); }

ivec2 textureSize(Sampler2D image, int level) { return max(ivec2(round(abs(image.corsacSamplerUv.zw))) >> level, 1); }

vec4 textureOffset(Sampler2D image, vec2 uv, ivec2 by) { return texture(image, uv + vec2(by) / vec2(textureSize(image, 0))); }

vec4 texelFetch(Sampler2D image, ivec2 at, int level) {
    return textureLod(image, (vec2(at) + 0.5) / vec2(textureSize(image, level)), float(level));
}

#ifdef GAME_SAMPLERS
#include "game_samplers.glsl"
#endif

#ifndef FRAGMENT_STAGE
// The game sees world positions. Only the change is taken back, so that a scene far from the origin keeps its precision.
void runGameVertex(inout vec3 position, inout vec3 normal, inout vec2 uv, inout vec4 color, vec3 local) {
    precise vec3 world = position + view.origin;
    Vertex v = Vertex(world, normal, uv, color, vec4(0.0), local, view.eye + view.origin);
#ifdef GAME_VERTEX
    vertex(v);
#endif
    precise vec3 moved = v.position - world;
    position += moved;
    normal = v.normal;
    uv = v.uv;
    color = v.color;
    vData = v.data;
}
#endif
