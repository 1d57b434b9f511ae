#pragma once

#include "audio/format.hpp"

#include <corsac/audio.hpp>

#include <array>
#include <span>

namespace corsac::audio {

// A state-variable filter of two poles, by the trapezoidal rule. It stays stable however its cutoff moves.
class StateVariable {
public:
    struct Passes {
        double low, band, high;
    };

    static double tuningOf(double cutoff, double rate) { return std::tan(pi * std::min(cutoff / rate, 0.49)); }

    Passes step(double sample, double tuning, double damping) {
        const double scale = 1 / (1 + tuning * (tuning + damping));
        // The tiny offset keeps the states out of the slow, subnormal range in silence.
        const double high = (sample + 1e-20 - (damping + tuning) * first_ - second_) * scale;
        const double band = tuning * high + first_, low = tuning * band + second_;
        first_ = band + tuning * high;
        second_ = low + tuning * band;
        return {low, band, high};
    }

private:
    double first_ = 0, second_ = 0;
};

// One AudioFilter at work on one voice's samples. It moves to new settings without a click.
class Filters {
public:
    // `rate` is how many of the frames pass in a second, at the voice's pitch.
    void apply(const AudioFilter& wanted, std::span<float> samples, int channels, double rate);

private:
    class Stage {
    public:
        void apply(std::optional<double> cutoff, double resonance, bool passesHigh, bool isNew,
                   std::span<float> samples, int channels, double rate);

    private:
        double tuning_ = 0, damping_ = 1, share_ = 0;
        std::array<StateVariable, 2> states_{};  // by channel
    };

    Stage low_, high_;
    bool isNew_ = true;
};

}  // namespace corsac::audio
