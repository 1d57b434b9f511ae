#include "api/draw_control.hpp"

#include "api/draw_impl.hpp"
#include "api/loading/advance.hpp"
#include "api/viewer.hpp"

#include <algorithm>

namespace corsac::api {

Draw DrawControl::makeDrawOnTop() const {
    return Draw(std::make_shared<Draw::Impl>(draw_, std::vector<draw::Quad>(1024)));
}
void DrawControl::endFrameUnrendered() const {
    draw_.endFrame([this](const draw::Frame& frame) {
        if (std::ranges::none_of(frame.views, [](const draw::View& view) { return view.canvas != nullptr; })) return;
        // Rendering drops the last picture, unless it has been read.
        draw_.lastFrame();
        draw_.renderer.render(frame, {0, 0}, false, false);
    });
}
void DrawControl::dropRecording() const { draw_.dropRecording(); }
void DrawControl::advanceLoads() const { api::advanceLoads(draw_); }

int DrawControl::reshape(const DrawOptions& options) const {
    const auto side = [&](int length) { return std::clamp(length, 1, draw_.renderer.maxTextureSize()); };
    draw_.headlessSize = {side(options.width), side(options.height)};
    return draw_.renderer.setSamples(std::max(options.msaa, 1));
}

bool DrawControl::isCaptureWanted() const { return draw_.captureWanted; }
void DrawControl::setCapturesEveryFrame(bool captures) const { draw_.capturesAll = captures; }
const std::optional<Pixels>& DrawControl::lastFrame() const { return draw_.lastFrame(); }

void DrawControl::showInViewer() const { draw_.isWatched = true; }
bool DrawControl::isShownInViewer() const { return draw_.isWatched; }
bool DrawControl::isViewerDismissed() const { return draw_.viewer && draw_.viewer->isDismissed(); }
void DrawControl::closeViewer() const { draw_.viewer.reset(); }

void DrawControl::addProfiling(int users) const { draw_.renderer.addProfiling(users); }
const FrameProfile& DrawControl::profile() const { return draw_.renderer.profile(); }
DrawStats DrawControl::stats() const { return draw_.renderer.stats(); }
double DrawControl::onTopMs() const { return draw_.renderer.topsMs(); }

}  // namespace corsac::api
