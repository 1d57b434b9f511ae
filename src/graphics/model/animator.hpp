#pragma once

#include <corsac/model.hpp>

#include "model/rig.hpp"

namespace corsac::model {

// Plays a rig's clips, and fades between them. Playing never allocates. Arguments are trusted.
//
// It keeps a stack of tracks, each fading in over the blend of those below, all still running. So a fade that
// interrupts another starts from exactly what was showing. A track that has faded in drops those below it.
class Animator {
public:
    static constexpr int atRest = -1;

    // The rig must outlive it.
    explicit Animator(const Rig& rig);

    void play(int clip, const ClipOptions& options);
    // Goes on in another rig with its `clip`, from the same time and with no fade. The old rig may be gone.
    void moveOver(const Rig& rig, int clip);
    void update(double dt);
    void seek(double time);
    void setSpeed(double speed) { tracks_.back().speed = speed; }

    int clip() const { return tracks_.back().clip; }
    double time() const { return tracks_.back().time; }
    double speed() const { return tracks_.back().speed; }
    bool finished() const;

    // Worked out when asked for, so a pose that is not drawn costs next to nothing.
    const Posture& posture();

private:
    static constexpr int frozen = -2;  // as a track's clip: it shows frozen_
    static constexpr std::size_t maxTracks = 4;

    struct Track {
        int clip = atRest;
        bool loop = true;
        double time = 0, speed = 1;
        double fade = 0, age = 0;
    };

    double durationOf(const Track& track) const { return track.clip >= 0 ? rig_->clips[track.clip].duration : 0; }
    void moveTo(Track& track, double time) const;
    void sampleTrack(const Track& track, std::vector<Transform>& into) const;
    // Leaves the blend of the lowest `count` tracks in blended_.
    void blendTracks(std::size_t count);

    const Rig* rig_;
    std::vector<Track> tracks_;
    std::vector<Transform> blended_, sampled_, frozen_;
    Posture posture_;
    bool stale_ = false;
};

}  // namespace corsac::model
