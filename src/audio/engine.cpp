#include "audio/engine.hpp"

#include "audio/frame.hpp"
#include "base/settings.hpp"
#include "base/tape.hpp"

namespace corsac::audio {

Engine& engine() {
    static Engine instance;
    return instance;
}

void update(double dt, bool headless) { engine().update(dt, headless); }

Voice Engine::play(const std::shared_ptr<const Recording>& recording, const PlayOptions& options, const char* call) {
    const std::string usual = recording->isStreamed() ? "music" : "sound";
    const Group* group =
        withMixer([&](Mixer& mixer) { return &mixer.group(options.group.empty() ? usual : options.group, call); });
    // Opening a stream takes long enough to starve the output, so it is done outside the lock.
    auto playback = std::make_unique<Playback>(recording, options, *group);
    withMixer([&](Mixer& mixer) { mixer.add(++lastId_, std::move(playback)); });
    chooseOutput();
    return Voice(lastId_);
}

void Engine::update(double dt, bool headless) {
    headlessRun_ = headless;
    chooseOutput();
    if (mixesToMemory()) advance(dt);
}

void Engine::reset() {
    output_.reset();
    mixer_ = std::make_unique<Mixer>();
    capture_ = {};
}

bool Engine::isHeadless() const { return askedForHeadless_ || headlessRun_ || settings().headless; }

bool Engine::mixesToMemory() const { return isHeadless() || tape::mode() == tape::Mode::ReplayHeadless; }

void Engine::setHeadless(bool headless) {
    askedForHeadless_ = headless;
    chooseOutput();
}

void Engine::advance(double seconds) {
    chooseOutput();
    capture_.advance(*mixer_, seconds);
}

void Engine::chooseOutput() {
    if (mixesToMemory())
        output_.reset();
    else if (output_)
        output_->poll();
    else if (mixer_->hasPlayed())
        output_.emplace([this](std::span<float> samples) { withMixer([&](Mixer& mixer) { mixer.fill(samples); }); });
}

}  // namespace corsac::audio
