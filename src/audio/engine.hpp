#pragma once

#include "audio/capture.hpp"
#include "audio/mixer.hpp"
#include "audio/output.hpp"

#include <mutex>

namespace corsac::audio {

// The process's one mixer, and where its samples go. Other threads than the game's may call only `withMixer` and
// `play`.
class Engine {
public:
    // Calls `body` with the mixer, between two of the output's requests.
    template <class Body>
    auto withMixer(Body&& body) {
        const std::scoped_lock lock(mutex_);
        return body(*mixer_);
    }

    // Opening a stream takes long enough to starve the output, so the Playback is made outside the lock.
    Voice play(std::unique_ptr<Playback> playback, const char* call);
    void update(double dt, bool headless);
    void reset();
    // The sum of the frames' times, and of what `advance` was given.
    double elapsed() const { return elapsed_; }

    bool isHeadless() const;
    void setHeadless(bool headless);
    void advance(double seconds);
    std::vector<float> read() { return capture_.take(); }

private:
    // As `isHeadless`, but also in a headless replay of a game that believes it is heard.
    bool mixesToMemory() const;
    void chooseOutput();

    std::mutex mutex_;
    std::unique_ptr<Mixer> mixer_ = std::make_unique<Mixer>();
    Capture capture_;
    std::uint64_t lastId_ = 0;
    double elapsed_ = 0;
    bool askedForHeadless_ = false, headlessRun_ = false;
    std::optional<Output> output_;  // last, so that its thread ends first
};

Engine& engine();

}  // namespace corsac::audio
