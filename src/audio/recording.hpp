#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace corsac::audio {

// Mixes of several waves overshoot 1, and the limiter copes. Anything past this is not sound.
inline constexpr float maxSample = 16;

// A frame is one sample of each channel.
struct Format {
    int sampleRate = 0;
    int channels = 0;
    std::int64_t frames = 0;

    double seconds(std::int64_t frame) const { return static_cast<double>(frame) / sampleRate; }
    std::int64_t frameAt(double time) const { return std::llround(std::min(time, seconds(frames)) * sampleRate); }
};

// Never changes once made, so voices read it on the mixing thread with no lock.
struct Recording {
    std::string path;
    Format format;
    std::vector<float> samples;  // a Sound's, interleaved
    std::string file;            // a Music's

    bool isStreamed() const { return !file.empty(); }
};

struct ClipData {
    std::shared_ptr<const Recording> recording;  // null once released
};

}  // namespace corsac::audio
