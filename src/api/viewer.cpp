#include "api/viewer.hpp"

#include "base/settings.hpp"
#include "base/tape.hpp"

namespace corsac::api {

namespace {

Window openRealWindow(Size size) {
    const tape::Bypass bypass;
    return Window({.title = settings().gameName + " (replay)", .width = size.width, .height = size.height});
}

}  // namespace

Viewer::Viewer(Size size) : window_(openRealWindow(size)) {
    const tape::Bypass bypass;
    draw_.emplace(window_);
}

Viewer::~Viewer() {
    const tape::Bypass bypass;
    window_.release();
}

void Viewer::show(const std::optional<Pixels>& frame) {
    tape::Deck* const deck = tape::deck();
    const tape::Bypass bypass;
    dismissed_ = false;
    for (const InputEvent& event : window_.pollEvents())
        dismissed_ |= event.type == InputEvent::Type::KeyPressed && event.name == "escape";
    dismissed_ |= window_.closeRequested();
    if (deck && window_.closeRequested()) deck->stop();

    if (frame && picture_ && picture_.width() == frame->width && picture_.height() == frame->height)
        picture_.update(frame->rgba);
    else if (frame)
        picture_ = Assets(*draw_).texture(frame->width, frame->height, frame->rgba,
                                          {.wrap = Wrap::Clamp, .mipmaps = false, .premultiplied = true});
    draw_->beginFrame();
    draw_->setClearColor(0, 0, 0);
    if (picture_) {
        draw_->setOrtho({.width = picture_.width(), .height = picture_.height()});
        draw_->sprite(picture_, picture_.width() / 2.0, picture_.height() / 2.0);
    }
    draw_->endFrame();
}

}  // namespace corsac::api
