#include "audio/capture.hpp"

#include <utility>

namespace corsac::audio {

namespace {

constexpr std::size_t maxSamples = std::size_t{10} * 2 * sampleRate;

}  // namespace

void Capture::advance(Mixer& mixer, double seconds) {
    constexpr double rounding = 1e-6;  // sixty steps of 1/60 s must make a second
    std::array<float, Block::extent> block{};
    for (owedBlocks_ += seconds * sampleRate / blockFrames; owedBlocks_ > 1 - rounding; --owedBlocks_) {
        if (mixer.isIdle()) {
            silence_ = std::min(silence_ + block.size(), maxSamples);
        } else {
            mixer.mix(block);
            keep(block);
        }
    }
}

void Capture::keep(std::span<const float> samples) {
    samples_.insert(samples_.end(), std::exchange(silence_, 0), 0.0F);
    samples_.insert(samples_.end(), samples.begin(), samples.end());
    if (samples_.size() > maxSamples) samples_.erase(samples_.begin(), samples_.end() - maxSamples);
}

std::vector<float> Capture::take() {
    keep({});
    std::vector<float> taken(samples_.begin(), samples_.end());
    samples_.clear();
    return taken;
}

}  // namespace corsac::audio
