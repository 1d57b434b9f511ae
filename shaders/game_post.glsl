#version 460
#extension GL_GOOGLE_include_directive : require

// The fragment stage around a game's `post` function. It is compiled with the game's text, and never alone.

#include "records.glsl"

#include "footprint.glsl"
#include "sampling.glsl"
#define FRAGMENT_STAGE
#include "game.glsl"

layout(location = 0) out vec4 outColor;

void main() {
    // render::drawScreen puts the picture's place here.
    vec2 corner = pass.toClip[0].xy, perPixel = pass.toClip[0].zw;
    vec2 pixel = gl_FragCoord.xy - corner, size = vec2(textureSize(ownTexture, 0).xy);
    uint info = paintTextured | paintOwn | paintPremultiplied | paintEndsRight | paintEndsBottom;
    Sampler2D image = Sampler2D(vec4(0.0, 0.0, size), vec4(0.0, 0.0, size), USES(useNearestPicture) ? info | paintNearest : info, 0U);
    Post p = Post(textureLod(image, pixel * perPixel, 0.0), pixel * perPixel, image, pixel, round(1.0 / perPixel));
    post(p);
    outColor = USES(useAlpha) ? p.color : vec4(p.color.rgb, 1.0);
}
