#pragma once

#include "audio/format.hpp"
#include "base/fail.hpp"

#include <corsac/audio.hpp>

#include <cmath>

namespace corsac::audio {

inline void checkRange(const char* call, const char* name, double value, double low, double high) {
    if (!(value >= low && value <= high)) fail("{}: {} is {}; pass {} to {}", call, name, value, low, high);
}

inline void checkVolume(const char* call, double volume) { checkRange(call, "volume", volume, 0, 16); }
inline void checkPitch(const char* call, double pitch) { checkRange(call, "pitch", pitch, 0.01, 16); }
inline void checkPan(const char* call, double pan) { checkRange(call, "pan", pan, -1, 1); }

inline void checkSeconds(const char* call, const char* name, double seconds) {
    if (!(seconds >= 0 && std::isfinite(seconds)))
        fail("{}: {} is {}; pass a finite number of seconds, 0 or more", call, name, seconds);
}

inline void checkVector(const char* call, const char* name, Vec3 v) {
    if (!(std::abs(v.x) + std::abs(v.y) + std::abs(v.z) <= 1e30))
        fail("{}: {} is {}, {}, {}; pass finite numbers of a size below 1e30", call, name, v.x, v.y, v.z);
}

inline void checkFilter(const char* call, const AudioFilter& filter) {
    if (filter.lowPass) checkRange(call, "lowPass", *filter.lowPass, 10, 24000);
    if (filter.highPass) checkRange(call, "highPass", *filter.highPass, 10, 24000);
    checkRange(call, "resonance", filter.resonance, 0.1, 20);
}

inline void checkReverb(const char* call, const Reverb& reverb) {
    checkRange(call, "amount", reverb.amount, 0, 1);
    checkRange(call, "decay", reverb.decay, 0.1, 20);
    checkRange(call, "damping", reverb.damping, 0, 1);
    checkRange(call, "delay", reverb.delay, 0, 0.3);
}

inline void checkFormat(const char* call, int rate, int channels) {
    checkRange(call, "sampleRate", rate, minRate, maxRate);
    if (channels != 1 && channels != 2) fail("{}: channels is {}; pass 1 or 2", call, channels);
}

inline void checkSamples(const char* call, std::span<const float> samples, int channels) {
    if (samples.size() % channels != 0)
        fail("{}: there are {} samples; pass an even number for stereo, left then right", call, samples.size());
    for (std::size_t i = 0; i < samples.size(); ++i)
        if (!(std::abs(samples[i]) <= maxSample))
            fail("{}: sample {} of {} is {}; pass numbers from -1 to 1", call, i + 1, samples.size(), samples[i]);
}

}  // namespace corsac::audio
