#pragma once

#include <corsac/input_event.hpp>

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace corsac {
class Input;
}

namespace corsac::input {

// The events of this frame and the one before, for readers that run in `draw`, when the Input has forgotten them.
// Triggers and the directions of sticks are in it as buttons too.
class Journal {
public:
    explicit Journal(Input& owner) : input(&owner) {}

    void add(const InputEvent& event) { events_.push_back(event); }
    // For the loop. What led up to a frame that an error cut short is dropped, with what was done on the error screen.
    void beginFrame() {
        if (inFrame_) endFrame(), endFrame();
        inFrame_ = true;
    }
    // The loop calls it, or without one Input::clearFrame.
    void endFrame() {
        inFrame_ = false;
        events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(ofLastFrame_));
        dropped_ += ofLastFrame_;
        ofLastFrame_ = events_.size();
        ++frames_;
    }
    std::uint64_t frames() const { return frames_; }

    // What has come since `position`, which is moved to the end.
    std::span<const InputEvent> read(std::uint64_t& position) const {
        const std::uint64_t from = std::max(std::exchange(position, dropped_ + events_.size()), dropped_);
        return std::span(events_).subspan(from - dropped_);
    }

    Input* input;  // null once it has gone

private:
    std::vector<InputEvent> events_;
    bool inFrame_ = false;
    std::size_t ofLastFrame_ = 0;
    std::uint64_t dropped_ = 0, frames_ = 0;
};

}  // namespace corsac::input
