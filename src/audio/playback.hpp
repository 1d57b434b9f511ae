#pragma once

#include "audio/effect_chain.hpp"
#include "audio/filters.hpp"
#include "audio/playhead.hpp"
#include "audio/rooms.hpp"

#include <corsac/audio.hpp>

#include <deque>

namespace corsac::audio {

struct Group {
    double volume = 1;
    bool paused = false;
    AudioFilter filter;
    std::optional<Reverb> reverb;
    AudioEffects effects;
    Rooms<Reverb>::Claim reverbRoom;
    Rooms<Echo>::Claim echoRoom;
    Source::Send reverbSend, echoSend;  // to those rooms
};

// What every voice is mixed under.
struct Surroundings {
    double volume = 1;
    Vec3 listenerPosition;
    Vec3 listenerRight = {1, 0, 0};  // of length 1
    Space space;
};

// What a Voice names. Its controls only note what is wanted. The mixer brings that about block by block, fading across
// every cut, and feeds the source just before each block, so that a stream cannot run dry.
class Playback {
public:
    // The blocks that a pause, seek or stop takes to fall silent.
    static constexpr int cutBlocks = 3;

    // `options` have been checked.
    Playback(const std::shared_ptr<const Recording>& recording, const PlayOptions& options);
    // Before anything else. `group` must outlive it.
    void join(const Group& group) { group_ = &group; }

    // Pitch, pan, loop, position and effects may be changed in place.
    PlayOptions& options() { return options_; }
    // Given before its first block, it takes the place of pan, position, reverb and echo. It may be changed in place.
    std::optional<Emitter>& emitter() { return emitter_; }
    const std::optional<Emitter>& emitter() const { return emitter_; }
    const Recording& recording() const { return playhead_->recording(); }
    const Group& group() const { return *group_; }
    std::int64_t frame() const { return seekTo_.value_or(heardFrame_); }
    double time() const { return recording().format.seconds(frame()); }
    bool isPaused() const { return paused_ || group_->paused; }
    bool isFadingOut() const { return lifeStep_ > 0; }
    // For the game it is over, though it may not be silent yet.
    bool hasEnded() const { return ended_; }
    // It is over and silent, and can be destroyed.
    bool isFinished() const { return ended_ && presence_ == 0; }

    void setPaused(bool paused) { paused_ = paused; }
    void fadeTo(double volume, double seconds);
    void seek(double seconds) { seekTo_ = recording().format.frameAt(seconds); }
    void stop(double seconds);
    // Goes on from the same time in another recording.
    void replace(const std::shared_ptr<const Recording>& recording);

    void beforeBlock(const Surroundings& surroundings, Destinations& destinations);
    void afterBlock();

private:
    void startAt(std::int64_t frame);
    void advanceFades();
    void feed(const Space& space);
    void steer(const Surroundings& surroundings, Destinations& destinations);
    Playhead::Run readPipe(std::int64_t least);
    double sharedGain(const Surroundings& surroundings) const;
    Source::Controls controls(const Surroundings& surroundings) const;

    PlayOptions options_;
    std::optional<Emitter> emitter_;
    const Group* group_ = nullptr;
    std::unique_ptr<Playhead> playhead_;
    std::optional<Source> source_;
    Filters ownFilters_, groupFilters_;
    EffectChain ownEffects_, groupEffects_;
    Rooms<Reverb>::Claim reverbRoom_;
    Rooms<Echo>::Claim echoRoom_;
    std::deque<Playhead::Run> queued_;
    std::vector<float> scratch_;
    std::int64_t framesAhead_ = 0;  // queued and not yet played
    std::int64_t heardFrame_ = 0;
    std::optional<std::int64_t> seekTo_;

    double targetVolume_, volumeStep_ = 0;  // steps are per block
    double life_ = 1, lifeStep_ = 0;        // the gain of a stop with a fade
    int presence_ = 0;                      // 0 (silent) to cutBlocks
    bool paused_ = false, ended_ = false;
};

}  // namespace corsac::audio
