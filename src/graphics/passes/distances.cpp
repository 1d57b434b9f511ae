#include "passes/distances.hpp"

#include "gfx/samplers.hpp"
#include "passes/encoder.hpp"

namespace corsac::render {

Float4 termsFromEye(const Scene& scene) {
    const auto [x, y, z, w] = scene.uniforms.look.depthTerms;
    const draw::ViewSetup& setup = scene.view.setup;
    const double near = setup.lens == draw::Lens::Camera ? setup.camera.near : 0;
    const double eye = w != 0 ? double(y) / w : (double(x) + y) / z - near;
    return {float(x - eye * z), float(y - eye * w), z, w};
}

void writeDistances(gfx::Commands& commands, Programs& programs, const Scene& scene, const TextureStorage& canvas,
                    bool onlyEmpty) {
    gfx::DrawCall call{
        .program = programs.named("screen.vert", canvas.samples > 1 ? "distances_samples.frag" : "distances.frag"),
        .constants = {std::uint32_t(canvas.samples), std::uint32_t(onlyEmpty)},
        .count = 3,
        .scissor = pixelsOf(scene.layout.viewport)};
    call.bindings[0] = {{0, {}, canvas.depthBuffer, gfx::unfiltered}};
    call.push.set(termsFromEye(scene));
    commands.beginPass({.colors = {{{canvas.image}}}});
    commands.draw(call);
    commands.endPass();
}

}  // namespace corsac::render
