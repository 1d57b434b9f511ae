#pragma once

#include "audio/decoder.hpp"
#include "audio/recording.hpp"

#include <optional>
#include <span>

namespace corsac::audio {

// Reads a recording in order and round its loop, with nothing added or lost at the seam.
class Playhead {
public:
    // Where a run of frames came from.
    struct Run {
        std::int64_t first = 0;
        std::int64_t frames = 0;
        bool wraps = false;
    };

    // Needs loopStart < loopEnd.
    Playhead(std::shared_ptr<const Recording> recording, std::int64_t loopStart, std::int64_t loopEnd);

    const Recording& recording() const { return *recording_; }
    std::int64_t frame() const { return frame_; }
    // The frame of the recording that lies `offset` frames into `run`.
    std::int64_t frameIn(const Run& run, std::int64_t offset) const;

    // Fills `samples`, unless the recording ends first. From past the loop, it plays to the end and then joins the
    // loop.
    Run read(std::span<float> samples, bool loop);
    void seek(std::int64_t frame);

private:
    std::int64_t turningPoint(std::int64_t from) const { return from <= loopEnd_ ? loopEnd_ : end_; }

    std::shared_ptr<const Recording> recording_;
    std::optional<Decoder> decoder_;
    std::int64_t frame_ = 0;
    std::int64_t loopStart_, loopEnd_, end_;
};

}  // namespace corsac::audio
