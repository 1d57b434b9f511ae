#pragma once

// OpenAL Soft resamples, pans, sums and limits, into memory. It opens no device, so what is heard, what a headless run
// reads and what goes on when a device is lost all come from one mix.

#include "audio/format.hpp"

#include <memory>
#include <span>

namespace corsac::audio {

// 1/300 s, so that a frame at 60 Hz and 10 ms are both whole numbers of blocks.
inline constexpr int blockFrames = 160;
using Block = std::span<float, std::size_t{2} * blockFrames>;

// Only one may exist at a time.
class Loopback {
public:
    explicit Loopback(int maxSources);
    ~Loopback();
    Loopback(const Loopback&) = delete;
    Loopback& operator=(const Loopback&) = delete;

    // Mixes the sources that are playing.
    void render(Block block);

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

// A queue of samples in the Loopback's mix, which must outlive it. After its first block, changes of gain and pan are
// spread over the next block.
class Source {
public:
    explicit Source(const Format& format);
    ~Source();
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;

    struct Controls {
        double gain = 0;
        double pitch = 1;
        double leftPan = 0, rightPan = 0;  // of each channel; a mono source uses the first
        friend bool operator==(const Controls&, const Controls&) = default;
    };
    void set(const Controls& controls);

    void enqueue(std::span<const float> samples);
    // Drops the runs of samples that have been played, and counts them.
    int dequeue();
    // The frames played of what is still queued.
    int offset() const;

    void setPlaying(bool playing);

private:
    Format format_;
    unsigned name_ = 0;
    Controls controls_ = {.gain = -1};
    bool playing_ = false;
};

}  // namespace corsac::audio
