#pragma once

#include "desktop/speaker.hpp"

#include <optional>
#include <thread>

namespace corsac::audio {

// Asks for samples in real time, on another thread, and plays them. With no device it warns once and goes on asking,
// so that voices keep time.
class Output {
public:
    explicit Output(platform::Speaker::Fill fill);

    // Notices a device that has gone away.
    void poll();

private:
    void carryOnSilently(const std::string& reason);

    platform::Speaker::Fill fill_;
    std::optional<platform::Speaker> speaker_;
    std::jthread clock_;  // in place of a speaker
    bool hasWarned_ = false;
};

}  // namespace corsac::audio
