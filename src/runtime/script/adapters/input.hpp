#pragma once

#include <corsac/input.hpp>

namespace corsac::script {

inline Input newInput(const Window* window, const InputOptions& options) {
    return window ? Input(*window, options) : Input(options);
}

// An event from Lua with no number is of the first gamepad, or the left button.
struct FedEvent : InputEvent {
    FedEvent() { number = 1; }
};

inline void feed(Input& input, const FedEvent& event) { input.feed(event); }

}  // namespace corsac::script
