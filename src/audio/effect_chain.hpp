#pragma once

#include <corsac/audio_effects.hpp>

#include <memory>
#include <span>

namespace corsac::audio {

// AudioEffects at work on one voice's samples, all but the echo, which outlasts the voice: see `Rooms`. It moves to new
// settings without a click.
class EffectChain {
public:
    EffectChain();
    ~EffectChain();
    EffectChain(const EffectChain&) = delete;
    EffectChain& operator=(const EffectChain&) = delete;

    // `rate` is how many of the frames pass in a second, at the voice's pitch.
    void apply(const AudioEffects& wanted, std::span<float> samples, int channels, double rate);

private:
    struct Stages;
    std::unique_ptr<Stages> stages_;  // none until an effect is wanted
    bool isNew_ = true;
};

void checkEffects(const char* call, const AudioEffects& effects);

}  // namespace corsac::audio
