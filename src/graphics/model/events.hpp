#pragma once

#include "model/step.hpp"

#include <corsac/model.hpp>

#include <span>
#include <vector>

namespace corsac::model {

struct PassedEvent {
    const ClipEvent* event;
    double share;  // of the step that had gone by
};

// The most that one step of one clip reports. Earlier laps are left out.
inline constexpr double maxPassedEvents = 65536;

// Appends the events that a step passed, in order. `events` are in order of time, and those past `duration` count as
// at it. A step passes the time at which it arrives, and not that from which it leaves, unless it is the first.
void findEvents(std::span<const ClipEvent> events, double duration, const Step& step, std::vector<PassedEvent>& passed);

}  // namespace corsac::model
