// The displays, and a window's place and mode on them.

#include "base/fail.hpp"
#include "base/rehearsal.hpp"
#include "base/settings.hpp"
#include "base/tape.hpp"
#include "desktop/simulation.hpp"
#include "desktop/window_impl.hpp"

#include <corsac/error.hpp>

#include <SDL3/SDL.h>

#include <algorithm>
#include <cmath>

namespace corsac {

static auto fields(DisplayMode& mode) { return std::tie(mode.width, mode.height, mode.refreshRate); }

static auto fields(DisplayInfo& display) {
    return std::tie(display.name, display.x, display.y, display.width, display.height, display.refreshRate,
                    display.scale, display.modes);
}

namespace {

// The main one first.
std::vector<SDL_DisplayID> displayIds() {
    int count = 0;
    const platform::Owned<SDL_DisplayID[]> found(SDL_GetDisplays(&count));
    std::vector<SDL_DisplayID> ids(found.get(), found.get() + (found ? count : 0));
    std::stable_partition(ids.begin(), ids.end(), [](SDL_DisplayID id) { return id == SDL_GetPrimaryDisplay(); });
    return ids;
}

DisplayMode modeOf(const SDL_DisplayMode& mode) {
    const auto pixels = [&](int length) {
        return static_cast<int>(std::lround(static_cast<float>(length) * mode.pixel_density));
    };
    return {pixels(mode.w), pixels(mode.h), std::round(mode.refresh_rate * 100.0) / 100};
}

std::vector<DisplayInfo> desktopDisplays() {
    std::optional<platform::Video> video;
    try {
        video.emplace();
    } catch (const Error&) {
        return {};
    }
    std::vector<DisplayInfo> displays;
    for (const SDL_DisplayID id : displayIds()) {
        const SDL_DisplayMode* desktop = SDL_GetDesktopDisplayMode(id);
        if (!desktop) continue;
        SDL_Rect bounds = {};
        SDL_GetDisplayBounds(id, &bounds);
        const char* name = SDL_GetDisplayName(id);
        const DisplayMode own = modeOf(*desktop);
        DisplayInfo& display = displays.emplace_back(
            DisplayInfo{name ? name : "", bounds.x, bounds.y, own.width, own.height, own.refreshRate,
                        std::max(SDL_GetDisplayContentScale(id), 0.01F) * desktop->pixel_density});
        const platform::Owned<SDL_DisplayMode*[]> modes(SDL_GetFullscreenDisplayModes(id, nullptr));
        for (std::size_t i = 0; modes && modes[i]; ++i)
            if (std::ranges::count(display.modes, modeOf(*modes[i])) == 0) display.modes.push_back(modeOf(*modes[i]));
        if (display.modes.empty()) display.modes.push_back(own);
    }
    return displays;
}

}  // namespace

bool platform::isPossible(const DisplayInfo& display) {
    const auto fits = [](const auto& mode) {
        return std::min(mode.width, mode.height) >= 1 && std::max(mode.width, mode.height) <= 65536;
    };
    return fits(display) && display.scale > 0 && std::ranges::all_of(display.modes, fits);
}

std::vector<DisplayInfo> system::displays() {
    if (const auto& asked = platform::standIn().asked.displays) return *asked;
    const auto live = []() -> std::vector<DisplayInfo> {
        if (platform::desktopWindow() || !(Rehearsal::current() || settings().headless || tape::isReplay()))
            return desktopDisplays();
        return {{.name = "Display", .width = 1920, .height = 1080, .modes = {{1920, 1080, 60}, {1280, 720, 60}}}};
    };
    return tape::pass("displays", live,
                      [](const auto& kept) { return std::ranges::all_of(kept, platform::isPossible); });
}

int Window::display() const {
    const auto live = [&] {
        const std::vector<SDL_DisplayID> ids = impl_->isOnDesktop() ? displayIds() : std::vector<SDL_DisplayID>();
        const auto found =
            ids.empty() ? ids.end() : std::ranges::find(ids, SDL_GetDisplayForWindow(impl_->handle.get()));
        return found == ids.end() ? 1 : static_cast<int>(found - ids.begin()) + 1;
    };
    return tape::pass("display", live, [](int kept) { return kept >= 1; });
}

void Window::setDisplay(int number) {
    SDL_Window* handle = impl_->live("window:setDisplay");
    if (number < 1) fail("window:setDisplay: the number is {}; pass 1 for the main display, or a higher one", number);
    // A display may have been unplugged since the game chose it.
    if (const auto ids = handle ? displayIds() : std::vector<SDL_DisplayID>(); !ids.empty()) {
        const SDL_DisplayID id = ids[std::cmp_less_equal(number, ids.size()) ? number - 1 : 0];
        if (id != SDL_GetDisplayForWindow(handle)) {
            SDL_SetWindowFullscreenMode(handle, nullptr);
            const auto center = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(id));
            SDL_SetWindowPosition(handle, center, center);
            SDL_SyncWindow(handle);
        }
    }
    impl_->tapeState();
}

bool Window::setDisplayMode(int width, int height, double refreshRate) {
    constexpr const char* call = "window:setDisplayMode";
    SDL_Window* handle = impl_->live(call);
    if (std::min(width, height) < 1 || !(refreshRate >= 0 && std::isfinite(refreshRate)))
        fail("{}: the mode is {}x{} at {} Hz; pass one of those that system.displays gives", call, width, height,
             refreshRate);
    const bool isSet = tape::pass("display mode", [&] {
        if (!handle) return false;
        const platform::Owned<SDL_DisplayMode*[]> modes(
            SDL_GetFullscreenDisplayModes(SDL_GetDisplayForWindow(handle), nullptr));
        const auto miss = [&](const SDL_DisplayMode* mode) {
            return std::abs(mode->refresh_rate - (refreshRate > 0 ? refreshRate : 1e4));
        };
        const SDL_DisplayMode* best = nullptr;
        for (std::size_t i = 0; modes && modes[i]; ++i) {
            const DisplayMode mode = modeOf(*modes[i]);
            if (mode.width == width && mode.height == height && (!best || miss(modes[i]) < miss(best))) best = modes[i];
        }
        return best && SDL_SetWindowFullscreenMode(handle, best) && (SDL_SyncWindow(handle), true);
    });
    impl_->tapeState();
    return isSet;
}

void Window::clearDisplayMode() {
    if (SDL_Window* handle = impl_->live("window:clearDisplayMode")) {
        SDL_SetWindowFullscreenMode(handle, nullptr);
        SDL_SyncWindow(handle);
    }
    impl_->tapeState();
}

}  // namespace corsac
