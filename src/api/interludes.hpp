#pragma once

#include "frame/interlude.hpp"
#include "gfx/device.hpp"

#include <corsac/math.hpp>

#include <functional>

namespace corsac {
class Draw;
}

namespace corsac::gfx {
class Uploads;
}

namespace corsac::api {

// For a layer that records GPU work itself, and shows it through a Draw. Its calls throw once that Draw is gone.
class Interludes {
public:
    explicit Interludes(const Draw& draw);

    bool isAlive() const { return !draw_.expired(); }
    const gfx::DevicePtr& device() const { return device_; }

    // The size of the view that an interlude has been added to.
    struct ViewSize {
        Vec2 units;  // of the window
        Size pixels;
    };
    // Puts it after all that the current view has drawn so far.
    ViewSize add(const char* call, std::shared_ptr<draw::Interlude> interlude) const;
    // What is queued at place 0 happens before any work that has not been submitted yet.
    gfx::Uploads& uploads() const;
    // Submits work at once, outside the frame's order. It does not wait for it.
    void submit(const std::function<void(gfx::Commands&, gfx::Stream&)>& record) const;

private:
    std::weak_ptr<void> draw_;
    gfx::DevicePtr device_;
};

}  // namespace corsac::api
