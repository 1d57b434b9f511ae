#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace corsac::audio {

// Mixes of several waves overshoot 1, and the limiter copes. Anything past this is not sound.
inline constexpr float maxSample = 16;
inline constexpr int minRate = 1000, maxRate = 384000;

// A frame is one sample of each channel.
struct Format {
    int sampleRate = 0;
    int channels = 0;
    std::int64_t frames = 0;

    double seconds(std::int64_t frame) const { return static_cast<double>(frame) / sampleRate; }
    std::int64_t frameAt(double time) const { return std::llround(std::min(time, seconds(frames)) * sampleRate); }
};

}  // namespace corsac::audio
