#include "desktop/dialog.hpp"

#include "base/settings.hpp"
#include "desktop/wayland.hpp"
#include "desktop/x11.hpp"
#include "os/terminal.hpp"

#include <SDL3/SDL_messagebox.h>

#include <cstdlib>

namespace corsac::platform {

namespace {

bool windowAwaited = false;

// SDL's box on X11 is as wide as its longest line, and as high as all of them.
std::string wrapped(std::string text) {
    constexpr std::size_t columns = 80, rows = 24;
    std::size_t start = 0;
    for (std::size_t row = 0; row < rows; ++row) {
        std::size_t end = std::min(text.find('\n', start), text.size());
        if (const std::size_t space = text.rfind(' ', start + columns);
            end > start + columns && space > start && space < end)
            end = space;
        if (end == text.size()) return text;
        text[end] = '\n';
        start = end + 1;
    }
    return text.substr(0, start) + "...";
}

void showBox(SDL_MessageBoxFlags kind, const std::string& text) {
    if (!isPlayerWithoutTerminal() || settings().frames || isConnectionBroken()) return;
    quietenCompositorSearch();
    SDL_ShowSimpleMessageBox(kind, settings().gameName.c_str(), wrapped(text).c_str(), nullptr);
}

}  // namespace

bool isPlayerWithoutTerminal() {
    const char* refused = std::getenv("CORSAC_NO_DIALOGS");
    return !settings().headless && !(refused && *refused) && !os::hasTerminal();
}

void showError(const std::string& text) { showBox(SDL_MESSAGEBOX_ERROR, text); }
void showWarning(const std::string& text) { showBox(SDL_MESSAGEBOX_WARNING, text); }

bool isWindowAwaited() { return windowAwaited; }
void setWindowAwaited(bool awaited) { windowAwaited = awaited; }

}  // namespace corsac::platform
