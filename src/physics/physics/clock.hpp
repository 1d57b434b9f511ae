#pragma once

namespace corsac::physics {

// Turns the time that a game passes to `step` into fixed steps, and says where between the last two to draw.
class Clock {
public:
    // What one call of `step` has to do.
    struct Plan {
        int steps = 0;
        // Drawing starts from where the bodies were before this one of the steps, counted from 0.
        int drawnFrom = 0;
        // The weight of this call's forces in the mean since the last step: mean += (force - mean) * forceWeight.
        // That mean acts in all of the steps, and is then forgotten, so a steady force is the same at any frame rate.
        double forceWeight = 0;
    };

    Clock(double fixedStep, int maxSteps, const char* call);

    Plan advance(double dt, const char* call);

    double fixedStep() const { return fixedStep_; }
    // The seconds that have been simulated.
    double time() const { return stepsTaken_ * fixedStep_; }
    // The time that has been passed in and not simulated yet.
    double remainder() const { return stepsOwed_ * fixedStep_; }
    // From 0 at the placements before the step `drawnFrom`, to 1 at the present ones.
    double interpolation() const;

private:
    double fixedStep_;
    int maxSteps_;
    double stepsOwed_ = 0, stepsTaken_ = 0;
    double sinceStep_ = 0;   // the seconds of the calls since the last that took a step
    double loopSteps_ = 0;   // the last call's dt in steps if it came from fixedUpdate, or else 0
    bool isAligned_ = true;  // every dt has been a whole number of steps
};

}  // namespace corsac::physics
