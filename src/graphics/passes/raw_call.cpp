#include "passes/raw_call.hpp"

namespace corsac::render {

namespace {

Rect rectOf(const gfx::PixelRect& rect, double x = 0, double y = 0) {
    return {x + rect.x, y + rect.y, double(std::max(rect.width, 0)), double(std::max(rect.height, 0))};
}

}  // namespace

void drawRawCall(Encoder& encoder, gfx::DrawCall call, const Rect& picture, draw::Masking masking) {
    const Rect viewport = call.viewport ? rectOf(*call.viewport, picture.x, picture.y) : picture;
    Rect shown = intersection(viewport, rectOf(encoder.call.scissor.value()));
    if (call.scissor) shown = intersection(rectOf(*call.scissor, picture.x, picture.y), shown);
    // A viewport that reaches the target lies within the device's range.
    if (shown.width == 0 || shown.height == 0) return;
    call.viewport = pixelsOf(viewport);
    call.scissor = pixelsOf(shown);

    if (masking != draw::Masking::Off) {
        call.state.stencil = encoder.call.state.stencil;
        call.state.backStencil.reset();
    }
    if (masking == draw::Masking::Write) {
        call.state.colorMask = {false, false, false, false};
        call.state.depthTest = gfx::Compare::Always;
        call.state.depthWrite = false;
    }
    encoder.commands.draw(call);
    ++encoder.counts.drawCalls;
}

}  // namespace corsac::render
