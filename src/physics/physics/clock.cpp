#include "physics/clock.hpp"

#include "base/fail.hpp"
#include "base/pace.hpp"
#include "base/refuse.hpp"
#include "physics/checks.hpp"

#include <algorithm>
#include <limits>

namespace corsac::physics {

Clock::Clock(double fixedStep, int maxSteps, const char* call)
    : fixedStep_(within(fixedStep, 1e-4, 1, call, "fixedStep")), maxSteps_(maxSteps) {
    within(maxSteps, 1, 100'000, call, "maxSteps");
}

Clock::Plan Clock::advance(double dt, const char* call) {
    if (!(dt >= 0 && dt <= std::numeric_limits<double>::max()))
        fail("{}: dt is {}; pass the seconds that have gone by, such as 1/60", call, dt);
    // A dt that has been a float, or is a sum, must still make its step.
    constexpr double rounding = 1e-6;
    const double owed = stepsOwed_ + dt / fixedStep_;
    const double steps = std::min(std::floor(owed + rounding), static_cast<double>(maxSteps_));
    stepsOwed_ = owed - steps;
    if (stepsOwed_ >= 1 - rounding) {
        warnOnce(fmt::format("{}: dt is longer than the {} steps that one call takes, so the rest of it is dropped; "
                             "call it more often, or raise the world's option maxSteps",
                             call, maxSteps_));
        stepsOwed_ = 0;
    }
    if (stepsOwed_ < rounding && steps > 0) stepsOwed_ = 0;
    stepsTaken_ += steps;
    isAligned_ = isAligned_ && stepsOwed_ == 0;
    loopSteps_ = pace::frame().inFixedUpdate ? std::min(dt / fixedStep_, static_cast<double>(maxSteps_)) : 0;

    Plan plan{.steps = static_cast<int>(steps)};
    plan.drawnFrom = loopSteps_ > 0 && isAligned_ ? 0 : plan.steps - 1;
    sinceStep_ += dt;
    plan.forceWeight = dt > 0 ? dt / sinceStep_ : 0;
    if (plan.steps > 0) sinceStep_ = 0;
    return plan;
}

double Clock::interpolation() const {
    const double share = pace::frame().interpolation;
    if (isAligned_) return loopSteps_ > 0 ? share : 1;
    return std::min(stepsOwed_ + share * loopSteps_, 1.0);
}

}  // namespace corsac::physics
