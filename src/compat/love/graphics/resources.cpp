#include "love/graphics/resources.hpp"

#include "base/fail.hpp"
#include "gfx/checks.hpp"
#include "gfx/uploads.hpp"
#include "love/graphics/painter.hpp"

namespace corsac::love {

namespace {

Painter& currentPainter() {
    Painter* painter = Painter::current();
    if (!painter) fail("love.graphics cannot function without a window!");
    return *painter;
}

}  // namespace

gfx::Device& device() { return currentPainter().schedule().device(); }
bool isGammaCorrect() { return currentPainter().isGammaCorrect(); }

void writeTexels(TextureBase& texture, const gfx::Region& region, std::span<const std::byte> texels, bool isFresh) {
    Schedule& schedule = currentPainter().schedule();
    if (const std::uint64_t needed = gfx::checkTexels(texture.image, region, true, 0); texels.size() != needed)
        fail("love.graphics: there are {} bytes for a region of {}; pass {}", texels.size(),
             gfx::describe(texture.image.options()), needed);
    if (isFresh || !schedule.isInUse(texture.drawing.usage))
        return schedule.uploads().write(texture.image, region, texels, 0);
    schedule.open();
    const gfx::Slice staged = schedule.allocate(texels.size());
    std::ranges::copy(texels, staged.as());
    schedule.addTransfer(texture.drawing.usage,
                         [staged, image = texture.image, region](gfx::Commands& commands, gfx::Stream&) {
                             commands.copy(staged, image, region);
                         });
}

void makeMipmaps(TextureBase& texture) {
    Schedule& schedule = currentPainter().schedule();
    if (!schedule.isInUse(texture.drawing.usage)) return schedule.uploads().makeMipmaps(texture.image, 0);
    schedule.addTransfer(texture.drawing.usage, [image = texture.image](gfx::Commands& commands, gfx::Stream&) {
        commands.makeMipmaps(image);
    });
}

void readTexels(TextureBase& texture, const gfx::Region& region, std::span<std::byte> texels) {
    Schedule& schedule = currentPainter().schedule();
    gfx::Device& gpu = schedule.device();
    const gfx::Buffer buffer =
        gpu.createBuffer(gfx::checkTexels(texture.image, region, false, 0), gfx::Memory::Readback);
    schedule.submit([&](gfx::Commands& commands, gfx::Stream&) { commands.copy(texture.image, region, buffer); });
    gpu.waitFor(gpu.lastSubmitted());
    std::copy_n(buffer.mapped(), std::min<std::size_t>(texels.size(), buffer.size()), texels.begin());
}

void samplerChanged(TextureBase& texture) { currentPainter().samplerChanged(texture); }

void valuesChanged(ShaderBase& shader) noexcept {
    if (Painter* painter = Painter::current()) painter->valuesChanged(shader);
}

void texturesChanged(ShaderBase& shader) noexcept {
    if (Painter* painter = Painter::current()) painter->texturesChanged(shader);
}

void drawQuads(TextureBase& texture, std::span<const Quad> quads, Space space) {
    currentPainter().quads(texture, quads, space);
}

}  // namespace corsac::love
