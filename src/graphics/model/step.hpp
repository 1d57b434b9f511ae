#pragma once

#include <algorithm>
#include <cmath>

namespace corsac::model {

// How one update moved through a clip.
struct Step {
    double from = 0, to = 0;
    double laps = 0;       // how often it passed the end, or as a negative number the start
    double seconds = 0;    // of the clip; negative if it went backwards
    bool isFirst = false;  // since the clip was started or its time was set
};

// A weight that moves steadily to its target.
struct Fade {
    double value = 0, target = 0, rate = 0;

    // The same target again does not restart it.
    void to(double weight, double seconds) {
        if (seconds == 0)
            value = weight;
        else if (weight != target)
            rate = std::fabs(weight - value) / seconds;
        target = weight;
    }
    // Gives whether it changed.
    bool advance(double dt) {
        if (value == target || dt == 0) return false;
        value = std::clamp(target, value - rate * dt, value + rate * dt);
        return true;
    }
};

}  // namespace corsac::model
