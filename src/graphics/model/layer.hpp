#pragma once

#include "model/root_motion.hpp"

namespace corsac::model {

// Plays clips over whatever is under it, and fades between them. Arguments are trusted.
//
// It keeps a stack of tracks, each fading in over the blend of those below, all still running. So a fade that
// interrupts another starts from exactly what was showing. A track that has faded in drops those below it.
class Layer {
public:
    static constexpr int noClip = -1;  // what is under the layer shows

    // Whether `play` would start a track, and there is no room for one until `makeRoom` is called.
    bool needsRoom(const Rig& rig, int clip, const ClipOptions& options) const;
    // Stops the two oldest tracks where they are. `under` is what the layers below show.
    void makeRoom(const Rig& rig, const RootNode* root, Locals under);
    void seek(const Rig& rig, double time);
    // These give whether what shows may have changed.
    bool play(const Rig& rig, int clip, const ClipOptions& options);
    bool setSpeed(const Rig& rig, double speed);
    // All but the weight. Nodes that the rig lacks are skipped.
    bool setOptions(const Rig& rig, const LayerOptions& options);
    // Goes on in another rig with its `clip`, from the same time and with no fade.
    void moveOver(const Rig& rig, int clip);

    // Gives the step of the current clip. `motion` is that of the layers below, and becomes this one's.
    Step advance(const Rig& rig, double dt, const RootNode* root, RootMotion& motion, bool& changed);
    void apply(const Rig& rig, const RootNode* root, Locals& locals) const;

    int clip() const { return current().clip; }
    double time() const { return current().time; }
    double speed() const { return current().speed; }
    bool finished(const Rig& rig) const;
    bool isIdle() const { return weight.value == 0 || (count_ == 1 && clip() == noClip); }

    std::string name;
    Fade weight{1, 1};

private:
    static constexpr int frozen = -2;  // as a track's clip: it shows frozen_

    struct Track {
        int clip = noClip;
        bool loop = true, isFresh = true;
        double time = 0, speed = 1;
        double fade = 0, age = 0;
        std::optional<double> fadeOut;

        double duration(const Rig& rig) const { return clip >= 0 ? rig.clips[clip].duration() : 0; }
        // Gives the laps, as in Step.
        double moveTo(const Rig& rig, double to);
        // How much of it shows over the tracks below, and over the layers below.
        double fadedIn() const { return age >= fade ? 1 : age / fade; }
        double strength(const Rig& rig) const;
    };

    Track& current() { return tracks_[count_ - 1]; }
    const Track& current() const { return tracks_[count_ - 1]; }
    bool goesOn(const Rig& rig, int clip, const ClipOptions& options) const;
    void findShares(const Rig& rig);
    void dropTracks(std::size_t count);
    void applyTrack(const Rig& rig, const RootNode* root, const Track& track, Mix mix, Locals& locals) const;
    // Replaces `locals` with the blend of the lowest `count` tracks over it, at full weight.
    void blendTracks(const Rig& rig, const RootNode* root, std::size_t count, Locals& locals) const;

    std::size_t count_ = 1;
    std::array<Track, 4> tracks_;
    std::vector<float> shares_;  // as in Mix
    LayerOptions options_;
    Locals frozen_;
};

}  // namespace corsac::model
