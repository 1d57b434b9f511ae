#pragma once

#include "audio/codecs/link.hpp"

struct SRC_STATE_tag;

namespace corsac::audio {

// Gives a link's samples at the rate and in the channels of the whole file.
class LinkReader {
public:
    // `link` must outlive it. `sampleRate` is no lower than the link's, and `channels` is 2 unless the link is mono.
    LinkReader(const Link& link, int sampleRate, int channels);

    // As those of Stream, except that a seek never fails. There may be silence after the link's last frame.
    std::span<const float> next();
    std::int64_t seek(std::int64_t frame);
    bool metDamage() const { return stream_->metDamage(); }

private:
    std::span<const float> nextMixed();

    const Link& link_;
    int sampleRate_, channels_;
    std::unique_ptr<Stream> stream_;
    std::vector<std::array<float, 2>> gains_;  // of each channel on each side; empty if they stay as they are
    std::vector<float> mixed_, resampled_;
    std::unique_ptr<SRC_STATE_tag, SRC_STATE_tag* (*)(SRC_STATE_tag*)> resampler_;
    std::span<const float> waiting_;  // for the resampler
    std::int64_t toDrop_ = 0;         // samples between where the stream landed and where it was sent
    bool drained_ = false;
};

}  // namespace corsac::audio
