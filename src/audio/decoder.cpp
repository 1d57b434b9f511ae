#include "audio/decoder.hpp"

namespace corsac::audio {

Decoder::Decoder(const EncodedFile& file) : file_(file) { open(0); }

void Decoder::open(std::size_t link) {
    decoded_ = {};
    link_ = link;
    frame_ = file_.starts()[link];
    reader_.emplace(file_.links()[link], file_.format().sampleRate, file_.format().channels);
}

std::span<const float> Decoder::take(std::int64_t frames) {
    const int channels = file_.format().channels;
    while (true) {
        const std::int64_t left = file_.starts()[link_ + 1] - frame_;
        if (left > 0 && decoded_.empty()) {
            decoded_ = reader_->next();
            if (decoded_.empty() || reader_->metDamage()) file_.reportDamage();
        }
        const std::int64_t count = std::min({frames, left, std::ssize(decoded_) / channels});
        if (count > 0) {
            const std::span<const float> taken = decoded_.first(count * channels);
            decoded_ = decoded_.subspan(taken.size());
            frame_ += count;
            return taken;
        }
        if (link_ + 1 == file_.links().size()) return {};
        open(link_ + 1);
    }
}

std::int64_t Decoder::read(std::span<float> samples) {
    const int channels = file_.format().channels;
    const std::int64_t wanted = std::ssize(samples) / channels;
    std::int64_t count = 0;
    while (count < wanted) {
        const std::span<const float> taken = take(wanted - count);
        if (taken.empty()) break;
        // A damaged frame of a lossy codec can decode to anything.
        std::ranges::transform(taken, samples.begin() + count * channels,
                               [](float sample) { return std::abs(sample) <= maxSample ? sample : 0; });
        count += std::ssize(taken) / channels;
    }
    return count;
}

void Decoder::seek(std::int64_t frame) {
    const std::vector<std::int64_t>& starts = file_.starts();
    const std::size_t link = std::upper_bound(starts.begin(), starts.end() - 1, frame) - starts.begin() - 1;
    if (link != link_) open(link);
    if (frame == frame_) return;
    decoded_ = {};
    frame_ = frame >= starts.back() ? starts.back() : starts[link] + reader_->seek(frame - starts[link]);
    while (frame_ < frame && !take(frame - frame_).empty()) {
    }
}

}  // namespace corsac::audio
