#include "gfx/device.hpp"

#include "base/fail.hpp"
#include "gfx/checks.hpp"

namespace corsac::gfx {

void failForMemory(const char* doing) {
    throw OutOfMemory(fmt::format(
        "the GPU ran out of memory while {}; release textures, canvases and meshes, or make them smaller", doing));
}

Format DeviceInfo::depthStencilFormat() const {
    return supportOf(Format::Depth32fStencil8).target ? Format::Depth32fStencil8 : Format::Depth24Stencil8;
}

int DeviceInfo::sampleCount(int wanted) const {
    int count = 64;
    while (count > 1 && (count > wanted || !(sampleCounts & count))) count /= 2;
    return count;
}

Texture Device::createTexture(TextureOptions options, Texture replaced) {
    if (options.kind == TextureKind::Cube && options.layers == 1) options.layers = 6;
    checkTexture(info_, options);
    return Texture(makeTexture(options, std::move(replaced)));
}

Buffer Device::createBuffer(std::uint64_t bytes, Memory memory) {
    if (bytes == 0) fail("gfx: a buffer cannot be empty; give it at least one byte");
    return Buffer(makeBuffer(bytes, memory));
}

void Device::prepare(const DrawCall& call, const TargetFormats& targets) {
    compileAhead(pipelineFor(info_, call.program, keyOf(call, targets), false));
}

void Device::prepare(const Dispatch& dispatch) {
    compileAhead(pipelineFor(info_, dispatch.program, {.constants = dispatch.constants}, true));
}

}  // namespace corsac::gfx
