#include "desktop/dialog.hpp"

#include "base/fail.hpp"
#include "base/rehearsal.hpp"
#include "base/settings.hpp"
#include "base/tape.hpp"
#include "desktop/wayland.hpp"
#include "desktop/window_impl.hpp"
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

bool mayShowBoxes() {
    const char* refused = std::getenv("CORSAC_NO_DIALOGS");
    return !settings().headless && !(refused && *refused);
}

std::optional<int> askPlayer(std::string_view text, const system::MessageOptions& options) {
    if (!mayShowBoxes() || settings().frames || Rehearsal::current() || tape::isReplay() || isConnectionBroken())
        return std::nullopt;
    const std::vector<std::string> labels = options.buttons.empty() ? std::vector<std::string>{"OK"} : options.buttons;
    std::vector<SDL_MessageBoxButtonData> buttons;
    const int count = static_cast<int>(labels.size());
    for (int number = 1; number <= count; ++number)
        buttons.push_back({(number == options.enter ? SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT : 0) |
                               (number == options.escape.value_or(count) ? SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT : 0),
                           number, labels[number - 1].c_str()});
    constexpr std::array kinds = {SDL_MESSAGEBOX_INFORMATION, SDL_MESSAGEBOX_WARNING, SDL_MESSAGEBOX_ERROR};
    const Window::Impl* window = desktopWindow();
    const std::string lines = wrapped(std::string(text));
    const SDL_MessageBoxData box = {kinds[static_cast<std::size_t>(options.kind)] |
                                        SDL_MESSAGEBOX_BUTTONS_LEFT_TO_RIGHT,
                                    window ? window->handle.get() : nullptr,
                                    (options.title.empty() ? settings().gameName : options.title).c_str(),
                                    lines.c_str(),
                                    count,
                                    buttons.data(),
                                    nullptr};
    quietenCompositorSearch();
    int pressed = 0;
    return SDL_ShowMessageBox(&box, &pressed) ? std::optional(std::max(pressed, 0)) : std::nullopt;
}

}  // namespace

bool isPlayerWithoutTerminal() { return mayShowBoxes() && !os::hasTerminal(); }

void showError(const std::string& text) { showBox(SDL_MESSAGEBOX_ERROR, text); }
void showWarning(const std::string& text) { showBox(SDL_MESSAGEBOX_WARNING, text); }

bool isWindowAwaited() { return windowAwaited; }
void setWindowAwaited(bool awaited) { windowAwaited = awaited; }

}  // namespace corsac::platform

std::optional<int> corsac::system::showMessage(std::string_view text, const MessageOptions& options) {
    constexpr int maxButtons = 8;  // as many as SDL shows on X11
    const int count = std::max(static_cast<int>(options.buttons.size()), 1);
    if (count > maxButtons) fail("system.showMessage: there are {} buttons; pass up to {}", count, maxButtons);
    return tape::pass(
        "message", [&] { return platform::askPlayer(text, options); },
        [&](std::optional<int> kept) { return kept.value_or(0) >= 0 && kept.value_or(0) <= count; });
}
