#include "passes/scene_copy.hpp"

#include "gfx/samplers.hpp"
#include "passes/distances.hpp"

#include <cstring>

namespace corsac::render {

namespace {

// Of PassBlock in shaders/records.glsl.
constexpr std::size_t toSceneCopyOffset = 64;

struct SceneCopyBlock {
    Float4 terms;
    std::array<std::int32_t, 4> corners;
};

}  // namespace

gfx::Texture copyScene(Encoder& encoder, Passes& passes, Target& target, const Scene& scene) {
    const gfx::PixelRect shown = pixelsOf(scene.shown);
    const auto [width, height] = target.size();
    passes.end();
    gfx::Texture colors = target.image;
    if (!colors.options().sampled) {
        colors = encoder.stores.images.get({.width = width, .height = height, .format = target.image.format()});
        encoder.commands.copy(target.image, {shown}, colors, {shown});
    }
    gfx::Texture copy = encoder.stores.images.get({.width = (shown.width + 1) / 2,
                                                   .height = (shown.height + 1) / 2,
                                                   .format = gfx::Format::Rgba16f,
                                                   .target = true},
                                                  SceneCopyRole);
    const char* fragment = target.multisampled ? "scene_copy_samples.frag" : "scene_copy.frag";
    gfx::DrawCall call{.program = encoder.stores.programs->named("screen.vert", fragment), .count = 3};
    call.bindings[0] = {{0, {}, target.depth, gfx::unfiltered}, {1, {}, colors, gfx::unfiltered}};
    call.push.set(
        SceneCopyBlock{termsFromEye(scene), {shown.x, shown.y, shown.x + shown.width - 1, shown.y + shown.height - 1}});
    encoder.commands.beginPass({.colors = {{.image = {copy}, .load = gfx::Load::Discard}}});
    encoder.commands.draw(call);
    encoder.commands.endPass();
    ++encoder.counts.drawCalls;
    passes.begin(target);

    const double across = 2.0 * copy.size().width, down = 2.0 * copy.size().height;
    const Float4 toCopy{float(0.5 * width / across), float(0.5 * height / down),
                        float((0.5 * width - shown.x) / across), float((0.5 * height - shown.y) / down)};
    std::memcpy(&encoder.call.push.bytes[toSceneCopyOffset], toCopy.data(), sizeof toCopy);
    return copy;
}

}  // namespace corsac::render
