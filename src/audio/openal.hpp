#pragma once

// OpenAL Soft resamples, pans, sums and limits, into memory. It opens no device, so what is heard, what a headless run
// reads and what goes on when a device is lost all come from one mix.

#include "audio/format.hpp"

#include <corsac/audio.hpp>

#include <array>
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

// Adds to the Loopback's mix the reverb of what sources send it. The Loopback must outlive it.
class Reverberator {
public:
    Reverberator();
    ~Reverberator();
    Reverberator(const Reverberator&) = delete;
    Reverberator& operator=(const Reverberator&) = delete;

    void set(const Reverb& reverb) const;
    unsigned name() const { return slot_; }

private:
    unsigned slot_ = 0, effect_ = 0;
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

    struct Send {
        std::shared_ptr<Reverberator> to;
        double gain = 0;
        friend bool operator==(const Send&, const Send&) = default;
    };
    // `index` is 0 or 1.
    void setSend(int index, const Send& send);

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
    std::array<Send, 2> sends_;
    bool playing_ = false;
};

}  // namespace corsac::audio
