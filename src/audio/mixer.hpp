#pragma once

#include "audio/playback.hpp"

#include <array>
#include <map>

namespace corsac::audio {

// The voices and their sum. It is not safe on two threads at once: see `Engine`.
class Mixer {
public:
    Surroundings surroundings;
    Listener listener;  // as the game gave it

    // Makes the group if it is new.
    Group& group(const std::string& name, const char* call);

    // Makes room if it must. If it cannot, `id` names a voice that has ended.
    void add(std::uint64_t id, std::unique_ptr<Playback> playback);
    // Null once the voice has ended.
    Playback* find(std::uint64_t id);
    int voiceCount() const;
    // Of those, the ones with an emitter.
    int emitterCount() const;
    // Gives a bus its effect, and makes it if it is new. False if OpenAL has no room for another.
    bool setBus(int bus, const EffectSettings& settings);

    template <class Predicate>
    void stopIf(double seconds, Predicate matches) {
        for (auto& [id, playback] : voices_)
            if (matches(*playback)) playback->stop(seconds);
    }

    // The voices of `old` go on in `fresh`.
    void replace(const Recording& old, const std::shared_ptr<const Recording>& fresh) {
        for (auto& [id, playback] : voices_)
            if (&playback->recording() == &old) playback->replace(fresh);
    }

    bool hasPlayed() const { return loopback_.has_value(); }
    // True while `mix` would give only zeros and change nothing.
    bool isIdle() const { return voices_.empty() && blocksUntilIdle_ == 0; }
    void mix(Block block);
    // The same for any even number of samples.
    void fill(std::span<float> samples);

private:
    void start();
    bool makeRoom();
    void sweep();

    std::optional<Loopback> loopback_;
    Destinations destinations_;
    std::map<std::string, Group> groups_;
    std::map<std::uint64_t, std::unique_ptr<Playback>> voices_;  // oldest first
    int blocksUntilIdle_ = 0;
    bool warnedOfFull_ = false;

    std::array<float, Block::extent> spare_{};
    std::size_t spareUsed_ = Block::extent;
};

}  // namespace corsac::audio
