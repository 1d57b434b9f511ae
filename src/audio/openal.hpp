#pragma once

// OpenAL Soft resamples, pans, sums and limits, into memory. It opens no device, so what is heard, what a headless run
// reads and what goes on when a device is lost all come from one mix.

#include "audio/emitter.hpp"
#include "audio/format.hpp"

#include <corsac/audio.hpp>

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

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

    void set(const Space& space);
    // Mixes the sources that are playing.
    void render(Block block);

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
    Space space_;
};

// An effect of OpenAL's, in the numbers of <AL/efx.h>.
struct EffectSettings {
    struct Parameter {
        int name;
        double value;
        bool isWhole = false;
    };

    int type = 0;
    std::vector<Parameter> parameters;
    double gain = 1;
    bool followsDistance = false;  // a far source sends it less
};

EffectSettings settingsOf(const Reverb& reverb);
EffectSettings settingsOf(const Echo& echo);

// Adds to the Loopback's mix an effect of what sources send it. The Loopback must outlive it.
class EffectUnit {
public:
    EffectUnit();
    ~EffectUnit();
    EffectUnit(const EffectUnit&) = delete;
    EffectUnit& operator=(const EffectUnit&) = delete;

    void set(const EffectSettings& settings) const;
    // 0 if OpenAL had none left.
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
    // In place of that. The emitter limits `volume`, once distance has lowered it, and `scale` multiplies the result.
    void set(const Emitter& emitter, double volume, double scale, double pitch);

    struct Send {
        std::shared_ptr<EffectUnit> to;
        Gains gains;
        friend bool operator==(const Send&, const Send&) = default;
    };
    // `index` is below maxSends.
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
    std::optional<Emitter> emitter_;
    double scale_ = -1;
    std::array<Send, maxSends> sends_;
    bool playing_ = false;
};

}  // namespace corsac::audio
