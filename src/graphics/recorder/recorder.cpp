#include "recorder/recorder.hpp"

#include "base/fail.hpp"
#include "base/refuse.hpp"

namespace corsac::draw {

void Recorder::beginFrame() {
    if (context.state().view != 0) flat.reset();
    context.open();
}

void Recorder::endFrame(const std::function<void(const Frame&)>& render) {
    context.ensureOpen();
    const bool maskIsOpen = context.isDrawingMask(), distortionIsOpen = context.state().distorting;
    if (context.state().view != 0) {
        post.endView();
        if (PostRecorder::hasShader(context.frame().views[0])) enterView(0);
    }
    if (context.state().view == 0) post.endView();
    post.addImplied();
    context.close();
    const auto reset = [this] {
        context.release();
        post.removeImplied();
        flat.reset();
    };
    try {
        render(context.frame());
    } catch (...) {
        reset();
        throw;
    }
    reset();
    // Reported last, so that the frame is not lost and the next one starts afresh.
    if (maskIsOpen) refuse("draw:endFrame: beginMask has no endMask, so nothing after it was shown; call endMask");
    if (distortionIsOpen)
        refuse("draw:endFrame: beginDistortion has no endDistortion, so no effect after it was shown; call "
               "endDistortion");
}

void Recorder::enterView(uint index) {
    flat.switchView(context.state().view, index);
    context.enterView(index);
}

void Recorder::beginView(const ViewOptions& options) {
    context.checkView(options);
    if (context.state().view != 0) post.endView();
    enterView(context.addView(options));
}

void Recorder::endView() {
    if (context.state().view == 0) fail("draw:endView: no view has been begun; call beginView first");
    post.endView();
    enterView(0);
}

void Recorder::beginOverlay() {
    context.enterOverlay();
    flat.reset();
}

}  // namespace corsac::draw
