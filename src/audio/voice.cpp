#include <corsac/audio.hpp>

#include "audio/checks.hpp"
#include "audio/engine.hpp"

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

template <class T>
T option(std::uint64_t id, T PlayOptions::*field) {
    T value = PlayOptions{}.*field;
    visit(id, [&](Playback& playback) { value = playback.options().*field; });
    return value;
}

template <class T>
void setOption(std::uint64_t id, T PlayOptions::*field, const std::type_identity_t<T>& value) {
    visit(id, [&](Playback& playback) { playback.options().*field = value; });
}

}  // namespace

bool Voice::isPlaying() const {
    bool playing = false;
    visit(id_, [&](Playback& playback) { playing = !playback.isPaused(); });
    return playing;
}

bool Voice::isPaused() const {
    bool paused = false;
    visit(id_, [&](Playback& playback) { paused = playback.isPaused(); });
    return paused;
}

double Voice::time() const {
    double seconds = 0;
    visit(id_, [&](Playback& playback) { seconds = playback.time(); });
    return seconds;
}

double Voice::volume() const { return option(id_, &PlayOptions::volume); }
double Voice::pitch() const { return option(id_, &PlayOptions::pitch); }
double Voice::pan() const { return option(id_, &PlayOptions::pan); }
bool Voice::isLooping() const { return option(id_, &PlayOptions::loop); }
std::optional<Vec3> Voice::position() const { return option(id_, &PlayOptions::position); }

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

void Voice::pause() const {
    visit(id_, [](Playback& playback) { playback.setPaused(true); });
}

void Voice::resume() const {
    visit(id_, [](Playback& playback) { playback.setPaused(false); });
}

void Voice::seek(double seconds) const {
    checkSeconds("voice:seek", "seconds", seconds);
    visit(id_, [&](Playback& playback) { playback.seek(seconds); });
}

void Voice::stop(double seconds) const {
    checkSeconds("voice:stop", "seconds", seconds);
    visit(id_, [&](Playback& playback) { playback.stop(seconds); });
}

}  // namespace corsac
