#include "api/interludes.hpp"

#include "api/draw_impl.hpp"
#include "base/fail.hpp"

namespace corsac::api {

namespace {

Draw::Impl& hostOfInterludes(const std::weak_ptr<void>& draw) {
    auto* const impl = static_cast<Draw::Impl*>(draw.lock().get());
    if (!impl) fail("the Draw that this draws with has been destroyed; keep it for as long as anything draws");
    return *impl;
}

}  // namespace

Interludes::Interludes(const Draw& draw)
    : draw_(draw.impl().weak_from_this()), device_(draw.impl().renderer.device()) {}

Interludes::ViewSize Interludes::add(const char* call, std::shared_ptr<draw::Interlude> interlude) const {
    draw::Context& context = hostOfInterludes(draw_).frameRecorder(call).context;
    context.ensureOpen();
    context.batcher().addInterlude(std::move(interlude));
    const auto [units, pixels] = context.target();
    const Rect viewport = context.layout().viewport;
    return {{viewport.width * units.width / pixels.width, viewport.height * units.height / pixels.height},
            {int(viewport.width), int(viewport.height)}};
}

gfx::Uploads& Interludes::uploads() const { return hostOfInterludes(draw_).renderer.uploads(); }

void Interludes::submit(const std::function<void(gfx::Commands&, gfx::Stream&)>& record) const {
    hostOfInterludes(draw_).renderer.submit(record);
}

}  // namespace corsac::api
