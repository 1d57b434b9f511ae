#pragma once

#include <corsac/audio_effects.hpp>
#include <corsac/math.hpp>

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace corsac {

namespace audio {
struct ClipData;
}

/// Cuts 12 dB an octave beyond each cutoff that it has. They are in hertz as heard, from 10 to 24,000.
struct AudioFilter {
    std::optional<double> lowPass, highPass;
    double resonance = 0.707;  ///< 0.1 to 20; above the default, it rings at its cutoffs
};

struct Reverb {
    double amount = 0.3;   ///< 0 to 1: how loud it is beside the sound itself
    double decay = 1.5;    ///< seconds in which it dies away, 0.1 to 20
    double damping = 0.3;  ///< 0 to 1: how much sooner its treble dies
    double delay = 0.02;   ///< seconds before the first echo, up to 0.3, which tells a room's size
    friend bool operator==(const Reverb&, const Reverb&) = default;
};

struct PlayOptions {
    double volume = 1;  ///< 0 to 16; multiplies the samples
    double pitch = 1;   ///< 0.01 to 16; 2 is an octave up and twice as fast
    double pan = 0;     ///< -1 (left) to 1 (right); not used while there is a position
    bool loop = false;
    std::optional<Vec3> position;                                  ///< in the world, as heard by the listener
    double minDistance = 1;                                        ///< full volume within this distance of the listener
    double maxDistance = std::numeric_limits<double>::infinity();  ///< silent beyond it
    double rolloff = 1;             ///< how fast the volume falls between the two; 1 halves it at twice minDistance
    double start = 0;               ///< seconds into the clip
    double loopStart = 0;           ///< where a loop goes back to, in seconds
    std::optional<double> loopEnd;  ///< where it turns back; the clip's end if left out
    std::string group;              ///< "sound" or "music" if left empty
    AudioFilter filter;
    std::optional<Reverb> reverb;
    AudioEffects effects;
};

/// One playing of a sound or of music. It plays on whether or not it is kept. Once it has ended, changes do nothing
/// and it reports the defaults of PlayOptions.
class Voice {
public:
    Voice() = default;
    /// For the engine's own use. No id is given out twice.
    explicit Voice(std::uint64_t id) : id_(id) {}
    std::uint64_t id() const { return id_; }

    /// False while paused and after the end.
    bool isPlaying() const;
    bool isPaused() const;
    /// Seconds into the clip.
    double time() const;
    double volume() const;
    double pitch() const;
    double pan() const;
    bool isLooping() const;
    std::optional<Vec3> position() const;

    void setVolume(double volume) const;
    /// Moves the volume evenly to `volume`. A later setVolume or fadeTo takes over.
    void fadeTo(double volume, double seconds) const;
    void setPitch(double pitch) const;
    void setPan(double pan) const;
    void setLoop(bool loop) const;
    void setPosition(Vec3 position) const;
    void clearPosition() const;
    /// These work beside its group's.
    void setFilter(const AudioFilter& filter) const;
    void clearFilter() const { setFilter({}); }
    void setReverb(const Reverb& reverb = {}) const;
    void clearReverb() const;
    /// Replaces all its effects.
    void setEffects(const AudioEffects& effects) const;
    void clearEffects() const { setEffects({}); }

    void pause() const;
    void resume() const;
    /// A time past the end is taken as the end.
    void seek(double seconds) const;
    /// Ends it for good, after fading out for `seconds`.
    void stop(double seconds = 0) const;

private:
    std::uint64_t id_ = 0;
};

/// What Sound, Music and SampleQueue share. Copies refer to the same clip.
class Clip {
public:
    Clip() = default;
    explicit Clip(std::shared_ptr<audio::ClipData> data) : data_(std::move(data)) {}

    /// False for a default-constructed clip and once it is released.
    explicit operator bool() const;
    /// In seconds, at a pitch of 1.
    double duration() const;
    int sampleRate() const;
    int channels() const;

    /// Starts a new voice, alongside any that already play this clip.
    Voice play(const PlayOptions& options = {}) const;
    /// Stops every voice that plays this clip, after fading out for `seconds`.
    void stop(double seconds = 0) const;
    /// Gives the memory back as soon as its voices have ended. Any later use, through any copy, is an error.
    void release();

    /// For the engine's own use.
    const std::shared_ptr<audio::ClipData>& data() const { return data_; }

private:
    std::shared_ptr<audio::ClipData> data_;
};

/// Samples held in memory, for effects. Making one is safe on any thread.
class Sound : public Clip {
public:
    using Clip::Clip;
    /// Decodes a whole WAV, Ogg, FLAC, MP3 or tracker file. Assets::sound does so once for each path.
    explicit Sound(const std::string& path);
    /// Copies interleaved samples from -1 to 1.
    explicit Sound(std::span<const float> samples, int sampleRate = 44100, int channels = 1);

    /// Interleaved.
    std::vector<float> samples() const;
};

/// A file that stays compressed in memory and is decoded as it plays.
class Music : public Clip {
public:
    using Clip::Clip;
    explicit Music(const std::string& path);
};

struct SampleQueueOptions {
    int sampleRate = 44100;
    int channels = 1;  ///< or 2, for left and right interleaved
};

/// Samples that are played as the game makes them. It has one voice at a time, which is silent while the queue is
/// empty. Its duration is infinite.
class SampleQueue : public Clip {
public:
    explicit SampleQueue(const SampleQueueOptions& options = {});

    /// Copies samples from -1 to 1 to its end. It holds up to 60 s.
    void push(std::span<const float> samples) const;
    /// The seconds of sound that wait to be played.
    double queued() const;
    void clear() const;
};

/// Everything here, and playing and controlling voices, is for the game's own thread.
namespace audio {

/// The mix is stereo at this rate.
inline constexpr int sampleRate = 48000;
/// With this many voices, a new one replaces the oldest sound that does not loop.
inline constexpr int maxVoices = 128;

struct Listener {
    Vec3 position;
    Vec3 forward = {0, 0, -1};
    Vec3 up = {0, 1, 0};
};

void setListener(const Listener& listener);
Listener listener();

/// The master volume, 0 to 16.
void setVolume(double volume);
double volume();

/// A group exists from the first time that it is named.
void setGroupVolume(const std::string& group, double volume);
double groupVolume(const std::string& group);
/// For the group's voices, and those started in it later.
void setGroupFilter(const std::string& group, const AudioFilter& filter);
void clearGroupFilter(const std::string& group);
void setGroupReverb(const std::string& group, const Reverb& reverb = {});
void clearGroupReverb(const std::string& group);
void setGroupEffects(const std::string& group, const AudioEffects& effects);
void clearGroupEffects(const std::string& group);
/// Holds the group's voices, and those started in it later, until resumeGroup.
void pauseGroup(const std::string& group);
void resumeGroup(const std::string& group);
void stopGroup(const std::string& group, double seconds = 0);
void stopAll(double seconds = 0);

/// The voices that are playing or paused.
int voiceCount();

/// Cuts off every voice, forgets volumes, effects, listener and unread samples, and closes the device until it is next
/// needed.
void reset();

/// Mixes to memory instead of a device. Headless runs and `corsac test` do so without being asked.
void setHeadless(bool headless);
bool isHeadless();
/// Headless only: mixes the next `seconds`, as each frame of a headless run does.
void advance(double seconds);
/// Headless only: takes what was mixed since the last call, left and right interleaved. At most the last 10 s are kept.
std::vector<float> read();

}  // namespace audio

}  // namespace corsac
