#include "render/draw2d/quads.hpp"

namespace corsac::render {

void drawQuads(Encoder& encoder, draw::Storage* own, std::uint32_t first, std::uint32_t end) {
    constexpr std::uint32_t most = QuadStore::quadsPerCommand;
    gfx::DrawCall& call = encoder.call;
    encoder.bindTextures(own);
    call.state.cull = gfx::Cull::None;
    call.layout = {};
    call.indices = encoder.stores.quads.indices();
    call.indexType = gfx::IndexType::Uint16;
    call.count = 6 * (end - first);
    call.baseVertex = int(4 * first);
    call.indirect = {};
    if (end - first > most) {
        const std::uint64_t bytes = (end - first + most - 1) / most * sizeof(gfx::IndexedIndirectDraw);
        call.indirect = encoder.stores.stream.allocate(bytes).part(0, bytes);
        auto* command = call.indirect.as<gfx::IndexedIndirectDraw>();
        for (; first < end; first += most) *command++ = {6 * std::min(most, end - first), 1, 0, int(4 * first), 0};
    }
    encoder.draw();
}

}  // namespace corsac::render
