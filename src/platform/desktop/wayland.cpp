#include "desktop/wayland.hpp"

#include "base/stopwatch.hpp"
#include "desktop/system_library.hpp"
#include "os/socket.hpp"

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace corsac::platform {

namespace {

// libwayland is not linked, so that a game starts on a desktop without it.
struct Wayland {
    struct CallbackListener {
        void (*done)(void* data, void* callback, std::uint32_t time);
    };
    static constexpr std::uint32_t surfaceFrame = 3;  // the opcode of wl_surface.frame

    SystemLibrary library{"libwayland-client.so.0"};
    const void* callbackInterface = library.find("wl_callback_interface");
    void (*setLogHandler)(void (*)(const char* format, va_list)) = library.find("wl_log_set_handler_client");
    void* (*createQueue)(void* display) = library.find("wl_display_create_queue");
    void (*destroyQueue)(void* queue) = library.find("wl_event_queue_destroy");
    void* (*createWrapper)(void* proxy) = library.find("wl_proxy_create_wrapper");
    void (*destroyWrapper)(void* wrapper) = library.find("wl_proxy_wrapper_destroy");
    void (*setQueue)(void* proxy, void* queue) = library.find("wl_proxy_set_queue");
    void* (*request)(void* proxy, std::uint32_t opcode, const void* made,
                     ...) = library.find("wl_proxy_marshal_constructor");
    int (*addListener)(void* proxy, const CallbackListener*, void* data) = library.find("wl_proxy_add_listener");
    void (*destroy)(void* proxy) = library.find("wl_proxy_destroy");
    int (*descriptor)(void* display) = library.find("wl_display_get_fd");
    int (*flush)(void* display) = library.find("wl_display_flush");
    int (*prepareRead)(void* display, void* queue) = library.find("wl_display_prepare_read_queue");
    int (*readEvents)(void* display) = library.find("wl_display_read_events");
    void (*cancelRead)(void* display) = library.find("wl_display_cancel_read");
    int (*dispatchPending)(void* display, void* queue) = library.find("wl_display_dispatch_queue_pending");
};

const Wayland& wayland() {
    static const Wayland functions;
    return functions;
}

}  // namespace

void quietenCompositorSearch() {
    const char* folder = std::getenv("XDG_RUNTIME_DIR");
    if ((folder && folder[0] == '/') || !wayland().setLogHandler) return;
    wayland().setLogHandler([](const char* format, va_list arguments) {
        if (std::string_view(format).find("XDG_RUNTIME_DIR") == std::string_view::npos)
            std::vfprintf(stderr, format, arguments);
    });
}

FrameCallbacks::FrameCallbacks(void* display, void* surface)
    : display_(display), queue_(wayland().createQueue(display)), surface_(wayland().createWrapper(surface)) {
    wayland().setQueue(surface_, queue_);
}

FrameCallbacks::~FrameCallbacks() {
    if (pending_) wayland().destroy(pending_);
    wayland().destroyWrapper(surface_);
    wayland().destroyQueue(queue_);
}

void FrameCallbacks::awaitAndRequest(int timeoutMs) {
    const Wayland& wl = wayland();
    for (const Stopwatch waited; pending_;) {
        if (wl.dispatchPending(display_, queue_) < 0) return;
        if (!pending_) break;
        const int leftMs = timeoutMs - static_cast<int>(waited.ms());
        if (leftMs <= 0) return;
        if (wl.prepareRead(display_, queue_) != 0) continue;
        wl.flush(display_);
        if (!os::becomesReadable(wl.descriptor(display_), leftMs))
            wl.cancelRead(display_);
        else if (wl.readEvents(display_) < 0)
            return;
    }
    static constexpr Wayland::CallbackListener listener = {[](void* self, void*, std::uint32_t) {
        wayland().destroy(std::exchange(static_cast<FrameCallbacks*>(self)->pending_, nullptr));
    }};
    pending_ = wl.request(surface_, Wayland::surfaceFrame, wl.callbackInterface, nullptr);
    if (pending_) wl.addListener(pending_, &listener, this);
}

}  // namespace corsac::platform
