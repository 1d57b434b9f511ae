#include "app/frame_clock.hpp"

#include <algorithm>

namespace corsac {

void FrameClock::advance(double seconds) {
    dt_ = std::min(seconds, maxDt);
    stepsOwed_ += dt_ / fixedStep_;
}

bool FrameClock::takeStep() {
    // Six frames of 1/60 s add up to a hair under 0.1 s, and must still make that step.
    constexpr double rounding = 1e-9;
    if (stepsOwed_ < 1 - rounding) return false;
    stepsOwed_ -= 1;
    return true;
}

double FrameClock::interpolation() const { return std::clamp(stepsOwed_, 0.0, 1.0); }

}  // namespace corsac
