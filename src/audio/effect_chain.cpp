// Each effect is a class whose `tune` turns its settings into a few numbers, and whose `process` changes one frame by
// them. `Gliding` moves those numbers smoothly, and fades the effect in and out.

#include "audio/effect_chain.hpp"

#include "audio/checks.hpp"
#include "audio/filters.hpp"

#include <array>
#include <utility>
#include <vector>

namespace corsac::audio {

namespace {

using EffectFrame = std::span<double>;

// Keeps states out of the slow, subnormal range in silence.
constexpr double tinyOffset = 1e-20;

double gainOf(double decibels) { return std::pow(10, decibels / 20); }

// The share of the way that a value moves in one frame, if it is to settle in about `seconds`.
double pullOf(double seconds, double rate) { return seconds > 0 ? 1 - std::exp(-1 / (seconds * rate)) : 1; }

class Compressing {
public:
    using Tuning = std::array<double, 5>;

    static Tuning tune(const Compressor& effect, double rate) {
        return {gainOf(effect.threshold), 1 / effect.ratio - 1, pullOf(effect.attack, rate),
                pullOf(effect.release, rate), gainOf(effect.gain)};
    }

    void process(const Tuning& tuning, EffectFrame frame) {
        const auto [threshold, slope, attack, release, makeUp] = tuning;
        const double peak = std::max(std::abs(frame.front()), std::abs(frame.back())) + tinyOffset;
        held_ = std::max(peak, held_ + release * (peak - held_));
        level_ += attack * (held_ - level_);
        const double gain = level_ > threshold ? makeUp * std::pow(float(level_ / threshold), float(slope)) : makeUp;
        for (double& sample : frame) sample *= gain;
    }

private:
    double held_ = 0, level_ = 0;
};

class Distorting {
public:
    using Tuning = std::array<double, 3>;

    // A sample of a half stays a half, so that the drive changes the tone more than the loudness.
    static Tuning tune(const Distortion& effect, double /*rate*/) {
        return {effect.amount, effect.drive, 0.5 / rounded(0.5 * effect.drive)};
    }

    static void process(const Tuning& tuning, EffectFrame frame) {
        const auto [amount, drive, scale] = tuning;
        for (double& sample : frame) sample += amount * (scale * rounded(drive * sample) - sample);
    }

private:
    static double rounded(double sample) { return sample / std::sqrt(1 + sample * sample); }
};

class Oscillator {
public:
    void advance(double turns) {
        phase_ += turns;
        if (phase_ >= 1) phase_ -= std::floor(phase_);
    }

    // Up to a quarter of a turn ahead. Five terms of the series, on the quarter turns around 0, are within 4e-6.
    double sine(double turnsAhead) const {
        const double turns = phase_ + turnsAhead, centred = turns > 0.75 ? turns - 1 : turns;
        const double x = 2 * pi * std::min(centred, 0.5 - centred), square = x * x;
        return x * (1 + square * (-1.0 / 6 + square * (1.0 / 120 + square * (-1.0 / 5040 + square * (1.0 / 362880)))));
    }

private:
    double phase_ = 0;
};

class RingModulating {
public:
    using Tuning = std::array<double, 2>;

    static Tuning tune(const RingModulator& effect, double rate) { return {effect.amount, effect.frequency / rate}; }

    void process(const Tuning& tuning, EffectFrame frame) {
        const auto [amount, turns] = tuning;
        const double gain = 1 + amount * (carrier_.sine(0.25) - 1);
        for (double& sample : frame) sample *= gain;
        carrier_.advance(turns);
    }

private:
    Oscillator carrier_;
};

// A low shelf, a bell and a high shelf. Each is a mix of its input with a state-variable filter's band and low passes.
class Equalizing {
public:
    static constexpr std::size_t bands = 3, perBand = 5;
    using Tuning = std::array<double, bands * perBand>;

    static Tuning tune(const Equalizer& effect, double rate) {
        const double low = gainOf(effect.low / 2), middle = gainOf(effect.middle / 2), high = gainOf(effect.high / 2);
        const double shelf = std::sqrt(2.0), bell = 2 * std::sinh(std::log(2.0) * effect.middleWidth / 2) / middle;
        const double lowTuning = StateVariable::tuningOf(effect.lowFrequency, rate) / std::sqrt(low);
        const double middleTuning = StateVariable::tuningOf(effect.middleFrequency, rate);
        const double highTuning = StateVariable::tuningOf(effect.highFrequency, rate) * std::sqrt(high);
        // clang-format off
        return {lowTuning,    shelf, 1,           shelf * (low - 1),            low * low - 1,
                middleTuning, bell,  1,           bell * (middle * middle - 1), 0,
                highTuning,   shelf, high * high, shelf * (1 - high) * high,    1 - high * high};
        // clang-format on
    }

    void process(const Tuning& tuning, EffectFrame frame) {
        for (std::size_t band = 0; band < bands; ++band) {
            const double* own = &tuning[band * perBand];
            for (std::size_t channel = 0; channel < frame.size(); ++channel) {
                const StateVariable::Passes passes = filters_[band][channel].step(frame[channel], own[0], own[1]);
                frame[channel] = own[2] * frame[channel] + own[3] * passes.band + own[4] * passes.low;
            }
        }
    }

private:
    std::array<std::array<StateVariable, 2>, bands> filters_{};
};

// A chorus or a flanger. The right channel's delay wavers a quarter of a turn ahead of the left's.
class Wavering {
public:
    using Tuning = std::array<double, 5>;

    template <class Effect>
    static Tuning tune(const Effect& effect, double rate) {
        return {effect.amount, std::min(effect.delay * rate, length / 2.0 - 2), effect.depth, effect.rate / rate,
                effect.feedback};
    }

    void process(const Tuning& tuning, EffectFrame frame) {
        const auto [amount, delay, depth, turns, feedback] = tuning;
        const double entry = std::min(double(at_) / 256, 1.0);  // so that the copy does not start with a click
        if (line_.size() < length * frame.size()) line_.resize(length * frame.size());
        for (std::size_t channel = 0; channel < frame.size(); ++channel) {
            float* line = &line_[channel * length];
            const double back = std::max(delay * (1 + depth * wave_.sine(0.25 * double(channel))), 1.0);
            const auto whole = static_cast<std::size_t>(back);
            const double newer = line[(at_ - whole) % length], older = line[(at_ - whole - 1) % length];
            const double copy = newer + (back - double(whole)) * (older - newer);
            line[at_ % length] = static_cast<float>(entry * frame[channel] + feedback * copy + tinyOffset);
            frame[channel] += amount * (copy - frame[channel]);
        }
        ++at_;
        wave_.advance(turns);
    }

private:
    static constexpr std::size_t length = 16384;

    std::vector<float> line_;
    std::size_t at_ = 0;
    Oscillator wave_;
};

struct EffectInput {
    std::span<float> samples;
    std::size_t channels;
    double rate;
    bool isStart;
};

template <class Effect>
class Gliding {
public:
    template <class Settings>
    void apply(const std::optional<Settings>& wanted, const EffectInput& input) {
        if (!wanted && share_ == 0) return;
        const typename Effect::Tuning target = wanted ? Effect::tune(*wanted, input.rate) : tuning_;
        if (share_ == 0) {
            effect_ = {};
            tuning_ = target;
            share_ = input.isStart ? 1 : 0;
        }
        // Changes take about 10 ms.
        const double step = std::min(100 / input.rate, 1.0), pull = std::min(3 * step, 1.0);
        const bool moves = tuning_ != target;
        std::array<double, 2> frame{};
        for (std::size_t at = 0; at < input.samples.size(); at += input.channels) {
            for (std::size_t i = 0; moves && i < target.size(); ++i) {
                const double gap = target[i] - tuning_[i];
                tuning_[i] = std::abs(gap) < 1e-9 ? target[i] : tuning_[i] + pull * gap;
            }
            share_ = std::clamp(share_ + (wanted ? step : -step), 0.0, 1.0);
            float* samples = &input.samples[at];
            std::copy_n(samples, input.channels, frame.begin());
            effect_.process(tuning_, std::span(frame).first(input.channels));
            for (std::size_t i = 0; i < input.channels; ++i)
                samples[i] += static_cast<float>(share_ * (frame[i] - samples[i]));
        }
    }

private:
    Effect effect_;
    typename Effect::Tuning tuning_{};
    double share_ = 0;
};

template <class Effect>
void checkWavering(const char* call, const std::string& name, const Effect& effect) {
    checkRange(call, (name + ".amount").c_str(), effect.amount, 0, 1);
    checkRange(call, (name + ".delay").c_str(), effect.delay, 0.0001, 0.05);
    checkRange(call, (name + ".depth").c_str(), effect.depth, 0, 1);
    checkRange(call, (name + ".rate").c_str(), effect.rate, 0, 20);
    checkRange(call, (name + ".feedback").c_str(), effect.feedback, -0.9, 0.9);
}

}  // namespace

struct EffectChain::Stages {
    Gliding<Compressing> compressor;
    Gliding<Distorting> distortion;
    Gliding<RingModulating> ringModulator;
    Gliding<Equalizing> equalizer;
    Gliding<Wavering> chorus, flanger;
};

EffectChain::EffectChain() = default;
EffectChain::~EffectChain() = default;

void EffectChain::apply(const AudioEffects& wanted, std::span<float> samples, int channels, double rate) {
    const EffectInput input = {samples, std::size_t(channels), rate, std::exchange(isNew_, false)};
    if (!stages_) {
        if (!(wanted.compressor || wanted.distortion || wanted.ringModulator || wanted.equalizer || wanted.chorus ||
              wanted.flanger))
            return;
        stages_ = std::make_unique<Stages>();
    }
    stages_->compressor.apply(wanted.compressor, input);
    stages_->distortion.apply(wanted.distortion, input);
    stages_->ringModulator.apply(wanted.ringModulator, input);
    stages_->equalizer.apply(wanted.equalizer, input);
    stages_->chorus.apply(wanted.chorus, input);
    stages_->flanger.apply(wanted.flanger, input);
}

void checkEffects(const char* call, const AudioEffects& effects) {
    if (const auto& effect = effects.compressor) {
        checkRange(call, "compressor.threshold", effect->threshold, -60, 0);
        checkRange(call, "compressor.ratio", effect->ratio, 1, 100);
        checkRange(call, "compressor.attack", effect->attack, 0, 1);
        checkRange(call, "compressor.release", effect->release, 0, 5);
        checkRange(call, "compressor.gain", effect->gain, -24, 24);
    }
    if (const auto& effect = effects.distortion) {
        checkRange(call, "distortion.amount", effect->amount, 0, 1);
        checkRange(call, "distortion.drive", effect->drive, 1, 100);
    }
    if (const auto& effect = effects.ringModulator) {
        checkRange(call, "ringModulator.amount", effect->amount, 0, 1);
        checkRange(call, "ringModulator.frequency", effect->frequency, 0, 8000);
    }
    if (const auto& effect = effects.equalizer) {
        checkRange(call, "equalizer.low", effect->low, -24, 24);
        checkRange(call, "equalizer.middle", effect->middle, -24, 24);
        checkRange(call, "equalizer.high", effect->high, -24, 24);
        checkRange(call, "equalizer.lowFrequency", effect->lowFrequency, 10, 24000);
        checkRange(call, "equalizer.middleFrequency", effect->middleFrequency, 10, 24000);
        checkRange(call, "equalizer.highFrequency", effect->highFrequency, 10, 24000);
        checkRange(call, "equalizer.middleWidth", effect->middleWidth, 0.1, 4);
    }
    if (effects.chorus) checkWavering(call, "chorus", *effects.chorus);
    if (effects.flanger) checkWavering(call, "flanger", *effects.flanger);
    if (const auto& effect = effects.echo) {
        checkRange(call, "echo.amount", effect->amount, 0, 1);
        checkRange(call, "echo.delay", effect->delay, 0.001, 0.2);
        checkRange(call, "echo.secondDelay", effect->secondDelay.value_or(0), 0, 0.4);
        checkRange(call, "echo.feedback", effect->feedback, 0, 0.9);
        checkRange(call, "echo.damping", effect->damping, 0, 0.99);
        checkRange(call, "echo.spread", effect->spread, 0, 1);
    }
}

}  // namespace corsac::audio
