#include "audio/engine.hpp"

#include "audio/frame.hpp"
#include "base/settings.hpp"
#include "base/tape.hpp"

namespace corsac::audio {

namespace {

const std::thread::id firstThread = std::this_thread::get_id();

}  // namespace

Engine& engine() {
    static Engine instance;
    return instance;
}

void update(double dt, bool headless) { engine().update(dt, headless); }

Voice Engine::play(std::unique_ptr<Playback> playback, const char* call) {
    const std::string usual = playback->recording().isStreamed() ? "music" : "sound";
    const std::string& group = playback->options().group;
    const Voice voice = withMixer([&](Mixer& mixer) {
        playback->join(mixer.group(group.empty() ? usual : group, call));
        mixer.add(++lastId_, std::move(playback));
        return Voice(lastId_);
    });
    // Another thread's first sound waits for the next frame.
    if (std::this_thread::get_id() == firstThread) chooseOutput();
    return voice;
}

void Engine::update(double dt, bool headless) {
    headlessRun_ = headless;
    chooseOutput();
    if (mixesToMemory())
        advance(dt);
    else
        elapsed_ += dt;
}

void Engine::reset() {
    output_.reset();
    const std::scoped_lock lock(mutex_);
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
    elapsed_ += seconds;
    withMixer([&](Mixer& mixer) { capture_.advance(mixer, seconds); });
}

void Engine::chooseOutput() {
    if (mixesToMemory())
        output_.reset();
    else if (output_)
        output_->poll();
    else if (withMixer([](Mixer& mixer) { return mixer.hasPlayed(); }))
        output_.emplace([this](std::span<float> samples) { withMixer([&](Mixer& mixer) { mixer.fill(samples); }); });
}

}  // namespace corsac::audio
