#include "audio/link_reader.hpp"

#include "base/fail.hpp"

#include <samplerate.h>

#include <numbers>
#include <numeric>
#include <utility>

namespace corsac::audio {

namespace {

// More frames than the resampler's filter reaches to either side.
constexpr std::int64_t filterReach = 128;

// Mono goes to both sides. Surround is mixed down as ITU-R BS.775 has it, and scaled so that it cannot clip.
std::vector<std::array<float, 2>> stereoGains(std::string_view speakers) {
    constexpr float half = std::numbers::sqrt2_v<float> / 2;  // of the power
    constexpr std::string_view letters = "LRClrcB";
    constexpr std::array<std::array<float, 2>, letters.size()> table = {
        {{1, 0}, {0, 1}, {half, half}, {half, 0}, {0, half}, {0.5F, 0.5F}, {0, 0}}};
    if (speakers.size() == 1) return {{1, 1}};
    std::vector<std::array<float, 2>> gains;
    float left = 0, right = 0;
    for (const char speaker : speakers) {
        gains.push_back(table[letters.find(speaker)]);
        left += gains.back()[0];
        right += gains.back()[1];
    }
    for (std::array<float, 2>& pair : gains)
        for (float& gain : pair) gain /= std::max({left, right, 1.0F});
    return gains;
}

}  // namespace

LinkReader::LinkReader(const Link& link, int sampleRate, int channels)
    : link_(link), sampleRate_(sampleRate), channels_(channels), stream_(link.open()), resampler_(nullptr, src_delete) {
    if (link.format.channels != channels) gains_ = stereoGains(link.speakers);
    if (link.format.sampleRate == sampleRate) return;
    resampler_.reset(src_new(SRC_SINC_MEDIUM_QUALITY, channels, nullptr));
    if (!resampler_) throw std::bad_alloc();
    resampled_.resize(1024);
}

std::span<const float> LinkReader::nextMixed() {
    std::span<const float> samples = stream_->next();
    while (!samples.empty() && toDrop_ >= std::ssize(samples)) {
        toDrop_ -= std::ssize(samples);
        samples = stream_->next();
    }
    if (samples.empty()) return {};
    samples = samples.subspan(std::exchange(toDrop_, 0));
    if (gains_.empty()) return samples;
    mixed_.assign(samples.size() / gains_.size() * 2, 0);
    for (std::size_t i = 0; i < samples.size(); ++i)
        for (std::size_t side = 0; side < 2; ++side)
            mixed_[i / gains_.size() * 2 + side] += samples[i] * gains_[i % gains_.size()][side];
    return mixed_;
}

std::span<const float> LinkReader::next() {
    if (!resampler_) return nextMixed();
    while (true) {
        if (waiting_.empty() && !drained_) waiting_ = nextMixed();
        // Silence pushes the last frames through the filter.
        static constexpr std::array<float, 2 * filterReach> silence{};
        if (waiting_.empty() && !std::exchange(drained_, true)) waiting_ = silence;
        SRC_DATA data = {.data_in = waiting_.empty() ? silence.data() : waiting_.data(),
                         .data_out = resampled_.data(),
                         .input_frames = static_cast<long>(waiting_.size() / channels_),
                         .output_frames = static_cast<long>(resampled_.size() / channels_),
                         .src_ratio = static_cast<double>(sampleRate_) / link_.format.sampleRate};
        if (src_process(resampler_.get(), &data) != 0)
            fail("it joins parts at {} and {} Hz; export it at one rate", link_.format.sampleRate, sampleRate_);
        waiting_ = waiting_.subspan(data.input_frames_used * channels_);
        if (data.output_frames_gen > 0 || (drained_ && waiting_.empty()))
            return std::span(resampled_).first(data.output_frames_gen * channels_);
    }
}

std::int64_t LinkReader::seek(std::int64_t frame) {
    // The resampler starts where a frame of each rate falls at the same time, and early enough to fill its filter.
    const int common = std::gcd(sampleRate_, link_.format.sampleRate);
    const std::int64_t ownPeriod = link_.format.sampleRate / common, period = sampleRate_ / common;
    const std::int64_t runUp = resampler_ ? filterReach / ownPeriod + 1 : 0;
    const std::int64_t periods = std::max<std::int64_t>(frame / period - runUp, 0);
    std::int64_t landing = stream_->seek(periods * ownPeriod);
    if (landing < 0) {
        stream_ = link_.open();
        landing = 0;
    }
    toDrop_ = (periods * ownPeriod - landing) * link_.format.channels;
    if (resampler_) src_reset(resampler_.get());
    waiting_ = {};
    drained_ = false;
    return periods * period;
}

}  // namespace corsac::audio
