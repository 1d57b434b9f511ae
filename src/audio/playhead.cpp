#include "audio/playhead.hpp"

namespace corsac::audio {

Playhead::Playhead(std::shared_ptr<const Recording> recording, std::int64_t loopStart, std::int64_t loopEnd)
    : recording_(std::move(recording)), loopStart_(loopStart), loopEnd_(loopEnd), end_(recording_->format.frames) {
    if (recording_->isStreamed()) decoder_.emplace(*recording_->file);
}

std::int64_t Playhead::frameIn(const Run& run, std::int64_t offset) const {
    const std::int64_t frame = run.first + offset;
    const std::int64_t past = frame - turningPoint(run.first);
    return run.wraps && past >= 0 ? loopStart_ + past % (loopEnd_ - loopStart_) : frame;
}

Playhead::Run Playhead::read(std::span<float> samples, bool loop) {
    const int channels = recording_->format.channels;
    Run run = {.first = frame_};
    while (!samples.empty()) {
        const std::int64_t stop = loop ? turningPoint(frame_) : end_;
        if (frame_ >= stop) {
            if (!loop || loopStart_ >= loopEnd_) break;
            seek(loopStart_);
            run.wraps = true;
            continue;
        }
        const std::int64_t wanted = std::min(std::ssize(samples) / channels, stop - frame_);
        std::int64_t count = wanted;
        if (decoder_)
            count = decoder_->read(samples.first(wanted * channels));
        else
            std::copy_n(recording_->samples.begin() + frame_ * channels, wanted * channels, samples.begin());
        if (count < wanted && recording_->isPadded) {
            std::fill_n(samples.begin() + count * channels, (wanted - count) * channels, 0.0F);
            count = wanted;
        }
        frame_ += count;
        run.frames += count;
        samples = samples.subspan(count * channels);
        if (count < wanted) {  // a damaged file
            end_ = frame_;
            loopEnd_ = std::min(loopEnd_, end_);
            if (loopStart_ >= loopEnd_) run.wraps = false;
        }
    }
    return run;
}

void Playhead::seek(std::int64_t frame) {
    frame_ = std::min(frame, end_);
    if (decoder_) decoder_->seek(frame_);
}

}  // namespace corsac::audio
