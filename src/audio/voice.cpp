#include <corsac/audio.hpp>

#include "audio/checks.hpp"
#include "audio/engine.hpp"
#include "base/tape.hpp"

namespace corsac {

using namespace audio;

namespace {

// Calls `body` unless the voice has ended.
template <class Body>
void visit(std::uint64_t id, Body&& body) {
    engine().withMixer([&](Mixer& mixer) {
        if (Playback* playback = mixer.find(id)) body(*playback);
    });
}

// The output's thread moves voices on, so all that a game can ask of one is taped.
template <class T, class Read>
T ask(const char* channel, std::uint64_t id, T onceEnded, Read&& read) {
    return tape::pass(channel, [&] {
        T value = onceEnded;
        visit(id, [&](Playback& playback) { value = read(playback); });
        return value;
    });
}

template <class T>
T option(const char* channel, std::uint64_t id, T PlayOptions::*field) {
    return ask(channel, id, PlayOptions{}.*field, [&](Playback& playback) { return playback.options().*field; });
}

template <class T>
void setOption(std::uint64_t id, T PlayOptions::*field, const std::type_identity_t<T>& value) {
    visit(id, [&](Playback& playback) { playback.options().*field = value; });
}

}  // namespace

bool Voice::isPlaying() const {
    return ask("voice playing", id_, false, [](Playback& playback) { return !playback.isPaused(); });
}

bool Voice::isPaused() const {
    return ask("voice paused", id_, false, [](Playback& playback) { return playback.isPaused(); });
}

double Voice::time() const {
    return ask("voice time", id_, 0.0, [](Playback& playback) { return playback.time(); });
}

double Voice::volume() const { return option("voice volume", id_, &PlayOptions::volume); }
double Voice::pitch() const { return option("voice pitch", id_, &PlayOptions::pitch); }
double Voice::pan() const { return option("voice pan", id_, &PlayOptions::pan); }
bool Voice::isLooping() const { return option("voice loop", id_, &PlayOptions::loop); }
std::optional<Vec3> Voice::position() const { return option("voice position", id_, &PlayOptions::position); }

void Voice::setVolume(double volume) const {
    checkVolume("voice:setVolume", volume);
    fadeTo(volume, 0);
}

void Voice::fadeTo(double volume, double seconds) const {
    checkVolume("voice:fadeTo", volume);
    checkSeconds("voice:fadeTo", "seconds", seconds);
    visit(id_, [&](Playback& playback) { playback.fadeTo(volume, seconds); });
}

void Voice::setPitch(double pitch) const {
    checkPitch("voice:setPitch", pitch);
    setOption(id_, &PlayOptions::pitch, pitch);
}

void Voice::setPan(double pan) const {
    checkPan("voice:setPan", pan);
    setOption(id_, &PlayOptions::pan, pan);
}

void Voice::setLoop(bool loop) const { setOption(id_, &PlayOptions::loop, loop); }

void Voice::setPosition(Vec3 position) const {
    checkVector("voice:setPosition", "position", position);
    setOption(id_, &PlayOptions::position, position);
}

void Voice::clearPosition() const { setOption(id_, &PlayOptions::position, std::nullopt); }

void Voice::setFilter(const AudioFilter& filter) const {
    checkFilter("voice:setFilter", filter);
    setOption(id_, &PlayOptions::filter, filter);
}

void Voice::setReverb(const Reverb& reverb) const {
    checkReverb("voice:setReverb", reverb);
    setOption(id_, &PlayOptions::reverb, reverb);
}

void Voice::clearReverb() const { setOption(id_, &PlayOptions::reverb, std::nullopt); }

void Voice::setEffects(const AudioEffects& effects) const {
    checkEffects("voice:setEffects", effects);
    setOption(id_, &PlayOptions::effects, effects);
}

void Voice::pause() const {
    visit(id_, [](Playback& playback) { playback.setPaused(true); });
}

void Voice::resume() const {
    visit(id_, [](Playback& playback) { playback.setPaused(false); });
}

void Voice::seek(double seconds) const {
    checkSeconds("voice:seek", "seconds", seconds);
    visit(id_, [&](Playback& playback) {
        if (playback.recording().pipe)
            fail("voice:seek: it plays a queue, which keeps no past; use queue:clear to skip ahead");
        playback.seek(seconds);
    });
}

void Voice::stop(double seconds) const {
    checkSeconds("voice:stop", "seconds", seconds);
    visit(id_, [&](Playback& playback) { playback.stop(seconds); });
}

}  // namespace corsac
