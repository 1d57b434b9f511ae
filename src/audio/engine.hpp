#pragma once

#include "audio/capture.hpp"
#include "audio/mixer.hpp"
#include "audio/output.hpp"

#include <mutex>

namespace corsac::audio {

// The process's one mixer, and where its samples go. The game's thread and the output's share only the mixer.
class Engine {
public:
    // Calls `body` with the mixer, between two of the output's requests.
    template <class Body>
    auto withMixer(Body&& body) {
        const std::scoped_lock lock(mutex_);
        return body(*mixer_);
    }

    Voice play(const std::shared_ptr<const Recording>& recording, const PlayOptions& options, const char* call);
    void update(double dt, bool headless);
    void reset();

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
    bool askedForHeadless_ = false, headlessRun_ = false;
    std::optional<Output> output_;  // last, so that its thread ends first
};

Engine& engine();

}  // namespace corsac::audio
