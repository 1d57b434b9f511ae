// What a window tells the game, on its way into a recording or out of one.

#include "base/tape.hpp"
#include "desktop/event_ranges.hpp"
#include "desktop/window_impl.hpp"

#include <algorithm>

namespace corsac {

static auto fields(Modifiers& held) { return std::tie(held.shift, held.ctrl, held.alt); }

static auto fields(InputEvent& event) {
    return std::tie(event.type, event.name, event.physical, event.number, event.x, event.y, event.modifiers);
}

namespace platform {

// The fields that only the events after FocusLost have. They are on a channel of their own, which came with version 2.
struct EventDetails {
    std::optional<int> index;
    std::optional<double> value;
};

static auto fields(EventDetails& details) { return std::tie(details.index, details.value); }

static auto fields(WindowState& state) {
    return std::tie(state.units, state.pixels, state.scale, state.fullscreen, state.focused, state.minimized,
                    state.closeRequested);
}

}  // namespace platform

namespace {

using Type = InputEvent::Type;

bool isWithin(Size size, int least) {
    return std::min(size.width, size.height) >= least && std::max(size.width, size.height) <= Window::maxSize;
}

bool isPossible(const platform::WindowState& state) {
    return isWithin(state.units, 1) && isWithin(state.pixels, 0) && state.scale > 0;
}

bool isFromDevice(const InputEvent& event) {
    const bool numbered = event.number >= 1 && event.number <= maxGamepads;
    switch (event.type) {
    case Type::GamepadConnected:
    case Type::GamepadDisconnected: return numbered;
    case Type::GamepadPressed:
    case Type::GamepadReleased: return numbered && std::ranges::count(platform::gamepadButtonNames, event.name) > 0;
    case Type::GamepadAxis:
        return numbered && std::ranges::count(platform::gamepadAxisNames, event.name) > 0 && std::abs(event.x) <= 1;
    default: return event.type <= Type::LayoutChanged;
    }
}

bool hasDetails(const InputEvent& event) { return event.type > Type::FocusLost; }

void tapeDetails(std::vector<InputEvent>& events) {
    std::vector<platform::EventDetails> details;
    for (const InputEvent& event : events)
        if (hasDetails(event)) details.push_back({event.index, event.value});
    if (details.empty()) return;
    details = tape::pass(
        "input details", [&] { return details; }, [&](const auto& kept) { return kept.size() == details.size(); });
    auto next = details.begin();
    for (InputEvent& event : events)
        if (hasDetails(event)) event.index = next->index, event.value = next++->value;
    std::erase_if(events, [](const InputEvent& event) { return !platform::hasPossibleNumbers(event); });
}

}  // namespace

void Window::Impl::tapeState() {
    const auto live = [&] { return handle ? measure() : state(); };
    if (tape::deck())
        taped = tape::pass("window", live, isPossible);
    else if (handle)
        taped.reset();
}

std::vector<InputEvent> Window::Impl::tapeEvents() {
    // This is what ends a game with a loop of its own, or a tool that waits on a window which nobody can see.
    if (!handle && (!tape::deck() || tape::deck()->hasRunOut("input"))) {
        taped = state();
        taped->closeRequested = true;
        return {};
    }
    tapeState();
    std::vector<InputEvent> passed = tape::pass(
        "input", [&] { return std::exchange(events, {}); },
        [](const std::vector<InputEvent>& kept) { return std::ranges::all_of(kept, isFromDevice); });
    if (tape::deck()) tapeDetails(passed);
    return passed;
}

}  // namespace corsac
