#pragma once

#include <corsac/assets.hpp>
#include <corsac/draw.hpp>
#include <corsac/window.hpp>

namespace corsac::api {

// The window in which a replay is watched. The game never learns of it and draws off screen at the recorded size, so
// nothing that this desktop does can change the picture. Closing it ends the replay.
class Viewer {
public:
    explicit Viewer(Size size);
    ~Viewer();
    Viewer(const Viewer&) = delete;
    Viewer& operator=(const Viewer&) = delete;

    // With no frame, as when the recorded window was minimised, the last one stays.
    void show(const std::optional<Pixels>& frame);
    // Whether the last `show` found the window closed, or Escape pressed in it.
    bool isDismissed() const { return dismissed_; }

private:
    Window window_;
    std::optional<Draw> draw_;
    Texture picture_;
    bool dismissed_ = false;
};

}  // namespace corsac::api
