#pragma once

#include "audio/mixer.hpp"

#include <deque>
#include <vector>

namespace corsac::audio {

// The output of a headless run: the latest samples that nobody has read.
class Capture {
public:
    // Mixes whole blocks, and carries what is left of `seconds` over to the next call.
    void advance(Mixer& mixer, double seconds);
    std::vector<float> take();

private:
    void keep(std::span<const float> samples);

    std::deque<float> samples_;
    std::size_t silence_ = 0;  // zeros that follow `samples_`; a game that makes no sound stores nothing
    double owedBlocks_ = 0;
};

}  // namespace corsac::audio
