#include "audio/filters.hpp"

#include <utility>

namespace corsac::audio {

void Filters::apply(const AudioFilter& wanted, std::span<float> samples, int channels, double rate) {
    const bool isNew = std::exchange(isNew_, false);
    low_.apply(wanted.lowPass, wanted.resonance, false, isNew, samples, channels, rate);
    high_.apply(wanted.highPass, wanted.resonance, true, isNew, samples, channels, rate);
}

void Filters::Stage::apply(std::optional<double> cutoff, double resonance, bool passesHigh, bool isNew,
                           std::span<float> samples, int channels, double rate) {
    if (!cutoff && share_ == 0) return;
    const double tuning = cutoff ? StateVariable::tuningOf(*cutoff, rate) : tuning_;
    if (share_ == 0) *this = {}, tuning_ = tuning, damping_ = 1 / resonance, share_ = isNew ? 1 : 0;
    // Changes take about 10 ms.
    const double step = std::min(100 / rate, 1.0), pull = std::min(3 * step, 1.0);
    for (std::size_t frame = 0; frame < samples.size(); frame += channels) {
        tuning_ += pull * (tuning - tuning_);
        damping_ += pull * (1 / resonance - damping_);
        share_ = std::clamp(share_ + (cutoff ? step : -step), 0.0, 1.0);
        for (int channel = 0; channel < channels; ++channel) {
            float& sample = samples[frame + channel];
            const StateVariable::Passes passes = states_[channel].step(sample, tuning_, damping_);
            sample += static_cast<float>(share_ * ((passesHigh ? passes.high : passes.low) - sample));
        }
    }
}

}  // namespace corsac::audio
