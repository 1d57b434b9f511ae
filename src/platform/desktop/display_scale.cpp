#include "desktop/display_scale.hpp"

#include "base/fail.hpp"
#include "desktop/x11.hpp"

#include <charconv>
#include <cstdlib>
#include <string_view>

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xresource.h>

namespace corsac::platform {

namespace {

constexpr double minScale = 0.5, maxScale = 8;

std::optional<double> parseScale(std::string_view text, double unit) {
    double number = 0;
    const char* end = text.data() + (text.find_last_not_of(" \t\r") + 1);
    if (std::from_chars(text.data(), end, number).ptr != end) return std::nullopt;
    const double scale = number / unit;
    return scale >= minScale && scale <= maxScale ? std::optional(scale) : std::nullopt;
}

}  // namespace

// A connection of its own, because SDL's would swallow the root window's events.
class DisplayScale::XResources {
public:
    XResources() : display_(XOpenDisplay(nullptr), XCloseDisplay) {
        if (!display_) fail("window: the X server refused a connection; close some programs, or pass --headless");
        outliveConnection(display_.get());
        XrmInitialize();
        XSelectInput(display_.get(), root(), PropertyChangeMask);
    }

    bool changed() {
        bool result = false;
        while (XPending(display_.get()) > 0) {
            XEvent event;
            XNextEvent(display_.get(), &event);
            result |= event.type == PropertyNotify && event.xproperty.atom == XA_RESOURCE_MANAGER;
        }
        return result;
    }

    // XResourceManagerString would give the resources as they were when the connection was made.
    double scale() const {
        constexpr long maxWords = 1 << 20;
        Atom type = 0;
        int format = 0;
        unsigned long length = 0, remaining = 0;
        unsigned char* text = nullptr;
        XGetWindowProperty(display_.get(), root(), XA_RESOURCE_MANAGER, 0, maxWords, False, XA_STRING, &type, &format,
                           &length, &remaining, &text);
        if (!text) return 1;
        XrmDatabase database = XrmGetStringDatabase(reinterpret_cast<char*>(text));
        XFree(text);

        char* valueType = nullptr;
        XrmValue dpi = {};
        const bool found = XrmGetResource(database, "Xft.dpi", "Xft.Dpi", &valueType, &dpi);
        const double result = found ? parseScale(dpi.addr, 96).value_or(1) : 1;
        XrmDestroyDatabase(database);
        return result;
    }

private:
    ::Window root() const { return XRootWindow(display_.get(), 0); }

    std::unique_ptr<Display, int (*)(Display*)> display_;
};

DisplayScale::DisplayScale(bool onX11) {
    if (const char* forced = std::getenv("CORSAC_SCALE"); forced && *forced) {
        value_ = parseScale(forced, 1);
        if (!value_)
            fail("window: CORSAC_SCALE is \"{}\"; set it to a number from {} to {}, or unset it", forced, minScale,
                 maxScale);
    } else if (onX11) {
        resources_ = std::make_unique<XResources>();
        value_ = resources_->scale();
    }
}

DisplayScale::~DisplayScale() = default;

void DisplayScale::poll() {
    if (resources_ && resources_->changed()) value_ = resources_->scale();
}

}  // namespace corsac::platform
