#include "passes/quads.hpp"

namespace corsac::render {

void drawQuads(Encoder& encoder, draw::Storage* own, std::uint32_t first, std::uint32_t end) {
    encoder.bindTextures(own);
    encoder.stores.quads.setRange(encoder.call, encoder.stores.stream, first, end);
    encoder.draw();
}

}  // namespace corsac::render
