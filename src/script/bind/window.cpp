#include "script/boundary.hpp"

#include <corsac/window.hpp>

extern "C" {
#include "script/c/window.h"
}

using namespace corsac;
using namespace corsac::script;

namespace {

Window& get(corsac_window* window) { return *reinterpret_cast<Window*>(window); }

}  // namespace

corsac_window* corsac_window_new(const char* title, int width, int height, bool vsync, bool fullscreen,
                                 bool resizable) {
    return reinterpret_cast<corsac_window*>(created([&] {
        return Window({title, width, height, vsync, fullscreen, resizable});
    }));
}

void corsac_window_free(corsac_window* window) { delete &get(window); }

int corsac_window_release(corsac_window* window) {
    return guarded([&] { get(window).release(); });
}

void corsac_window_get_state(corsac_window* window, corsac_window_state* state) {
    const Window& source = get(window);
    const Size size = source.size(), pixels = source.pixelSize();
    *state = {.width = size.width,
              .height = size.height,
              .pixelWidth = pixels.width,
              .pixelHeight = pixels.height,
              .scale = source.scale(),
              .vsync = source.vsync(),
              .fullscreen = source.fullscreen(),
              .focused = source.focused(),
              .minimized = source.minimized(),
              .closeRequested = source.closeRequested(),
              .cursorGrab = static_cast<int>(source.cursorGrab())};
}

int corsac_window_title(corsac_window* window) {
    return guarded([&] { setResult(get(window).title()); });
}

int corsac_window_set_title(corsac_window* window, const char* title) {
    return guarded([&] { get(window).setTitle(title); });
}

int corsac_window_set_size(corsac_window* window, int width, int height) {
    return guarded([&] { get(window).setSize(width, height); });
}

int corsac_window_set_vsync(corsac_window* window, bool on) {
    return guarded([&] { get(window).setVsync(on); });
}

int corsac_window_set_fullscreen(corsac_window* window, bool on) {
    return guarded([&] { get(window).setFullscreen(on); });
}

int corsac_window_set_cursor_grab(corsac_window* window, int grab) {
    return guarded([&] { get(window).setCursorGrab(static_cast<CursorGrab>(grab)); });
}

int corsac_window_set_cursor_visible(corsac_window* window, bool visible) {
    return guarded([&] { get(window).setCursorVisible(visible); });
}

int corsac_window_set_text_input(corsac_window* window, bool on) {
    return guarded([&] { get(window).setTextInput(on); });
}
