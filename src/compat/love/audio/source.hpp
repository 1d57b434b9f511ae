#pragma once

#include "audio/emitter.hpp"
#include "love/sound/decoder.hpp"

#include <optional>

namespace corsac::love {

/// All of a Source's settings, which have been checked.
struct SourceSettings {
    double volume = 1, pitch = 1;
    bool looping = false;
    Vec3 position, velocity, direction;
    bool relative = false;
    double minVolume = 0, maxVolume = 1, referenceDistance = 1, maxDistance = 1, rolloff = 1, airAbsorption = 0;
    double innerAngle = 360, outerAngle = 360, outerVolume = 0, outerHighGain = 1;
    audio::Gains filter;
    std::vector<audio::Route> routes;
};

/// A sound with at most one voice in Corsac's mixer, and the settings that its voices get. Copies refer to the same
/// source, and any thread may use one. What depends on the pace of the mixer goes through the tape.
class Source {
public:
    static Source ofFile(const Decoder& decoder, bool streamed);
    /// Reads the file with nothing on the tape, as a thread does.
    static Source ofPath(const std::string& path, bool streamed);
    static Source ofSamples(std::span<const std::uint8_t> bytes, int sampleRate, int bitDepth, int channels);
    static Source ofQueue(int sampleRate, int bitDepth, int channels, int buffers);
    /// Under --watch, a save of that file replaces its sound and that of its clones.
    void follow(const std::string& path) const;
    /// A stopped one with the same sound and settings.
    Source clone() const;
    std::size_t bytes() const;

    /// Starts or resumes all of them at one instant, or none if there are too few voices.
    static bool playAll(std::span<const Source> sources);
    static void pauseAll(std::span<const Source> sources);
    bool play() const { return playAll({this, 1}); }
    void pause() const { pauseAll({this, 1}); }
    void stop() const;
    bool isPlaying() const;
    /// Playing or paused.
    bool isActive() const;

    /// These count frames. For a queue, they count from the start of the first buffer that it still has.
    void seek(double frame) const;
    double tell() const;
    double length() const;

    void configure(const SourceSettings& settings) const;
    void setVolume(double volume) const;
    void setPitch(double pitch) const;
    void setLooping(bool looping) const;
    void setPosition(double x, double y, double z) const;
    void setVelocity(double x, double y, double z) const;
    void setDirection(double x, double y, double z) const;

    /// False if it has no free buffer.
    bool queue(std::span<const std::uint8_t> bytes) const;
    int freeBuffers() const;

private:
    struct State;

    explicit Source(std::shared_ptr<State> state) : state_(std::move(state)) {}
    template <class Change>
    void change(Change apply) const;
    template <class Ask>
    auto observe(const char* channel, Ask ask) const;

    std::shared_ptr<State> state_;
};

/// Lends a source to other threads, for as long as the shared Block with that id lives.
void lendSource(const Source& source, std::int64_t block);
/// Nothing in a replay, for a source that a thread lent, since threads do not run there.
std::optional<Source> lentSource(std::int64_t block);

/// Both are for the sources of every thread.
int activeSourceCount();
void stopAllSources();

}  // namespace corsac::love
