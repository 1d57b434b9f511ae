#pragma once

#include "audio/format.hpp"

#include <corsac/audio.hpp>

#include <array>
#include <span>

namespace corsac::audio {

// One AudioFilter at work on one voice's samples. It moves to new settings without a click.
class Filters {
public:
    // `rate` is how many of the frames pass in a second, at the voice's pitch.
    void apply(const AudioFilter& wanted, std::span<float> samples, int channels, double rate);

private:
    // A state-variable filter of two poles, by the trapezoidal rule. It stays stable however its cutoff moves.
    class Stage {
    public:
        void apply(std::optional<double> cutoff, double resonance, bool passesHigh, bool isNew,
                   std::span<float> samples, int channels, double rate);

    private:
        double tuning_ = 0, damping_ = 1, share_ = 0;
        std::array<std::array<double, 2>, 2> states_{};  // by channel
    };

    Stage low_, high_;
    bool isNew_ = true;
};

}  // namespace corsac::audio
