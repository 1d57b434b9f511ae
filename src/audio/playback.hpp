#pragma once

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
    Rooms::Claim room;
    Source::Send send;  // to that room
};

// What every voice is mixed under.
struct Surroundings {
    double volume = 1;
    Vec3 listenerPosition;
    Vec3 listenerRight = {1, 0, 0};  // of length 1
};

// What a Voice names. Its controls only note what is wanted. The mixer brings that about block by block, fading across
// every cut, and feeds the source just before each block, so that a stream cannot run dry.
class Playback {
public:
    // The blocks that a pause, seek or stop takes to fall silent.
    static constexpr int cutBlocks = 3;

    // `options` have been checked. `group` must outlive it.
    Playback(const std::shared_ptr<const Recording>& recording, const PlayOptions& options, const Group& group);

    // Pitch, pan, loop, position and effects may be changed in place.
    PlayOptions& options() { return options_; }
    const Recording& recording() const { return playhead_->recording(); }
    const Group& group() const { return group_; }
    double time() const { return recording().format.seconds(seekTo_.value_or(heardFrame_)); }
    bool isPaused() const { return paused_ || group_.paused; }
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

    void beforeBlock(const Surroundings& surroundings, Rooms& rooms);
    void afterBlock();

private:
    void startAt(std::int64_t frame);
    void advanceFades();
    void feed();
    Playhead::Run readPipe(std::int64_t least);
    Source::Controls controls(const Surroundings& surroundings) const;

    PlayOptions options_;
    const Group& group_;
    std::unique_ptr<Playhead> playhead_;
    std::optional<Source> source_;
    Filters ownFilters_, groupFilters_;
    Rooms::Claim room_;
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
