#pragma once

namespace corsac {

// Turns the time that has passed into a frame's `dt` and its fixed steps.
class FrameClock {
public:
    // Time past this is dropped, which also bounds the steps that a frame must catch up on.
    static constexpr double maxDt = 0.1;

    explicit FrameClock(double fixedStep) : fixedStep_(fixedStep) {}

    void advance(double seconds);
    // Uses up one step's worth of time, if there is that much.
    bool takeStep();

    double dt() const { return dt_; }
    double fixedStep() const { return fixedStep_; }
    double interpolation() const;

private:
    double fixedStep_;
    double dt_ = 0;
    double stepsOwed_ = 0;
};

}  // namespace corsac
