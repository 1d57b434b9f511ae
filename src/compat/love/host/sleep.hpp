#pragma once

#include "base/tape.hpp"

#include <chrono>
#include <thread>

namespace corsac::love {

// A replay has the times that the recording had, and keeps its own pace.
inline void sleepFor(double seconds) {
    if (!tape::isReplay()) std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

}  // namespace corsac::love
