#pragma once

// What SDL does not do on Wayland.

namespace corsac::platform {

// Mesa and SDL look for a compositor whether or not there is a desktop, and libwayland prints an error each time that
// XDG_RUNTIME_DIR is not set. Call this before either starts.
void quietenCompositorSearch();

// A surface's frame callbacks. They have a queue of their own, so waiting for one handles none of the window's events.
class FrameCallbacks {
public:
    // Takes a wl_display and a wl_surface, which outlive it.
    FrameCallbacks(void* display, void* surface);
    ~FrameCallbacks();
    FrameCallbacks(const FrameCallbacks&) = delete;
    FrameCallbacks& operator=(const FrameCallbacks&) = delete;

    // Waits for the callback that is pending. If that comes in time, it asks for one with the surface's next commit.
    void awaitAndRequest(int timeoutMs);

private:
    void* display_;
    void* queue_;
    void* surface_;  // a wrapper, which is on that queue
    void* pending_ = nullptr;
};

}  // namespace corsac::platform
