#pragma once

#include "desktop/sdl.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

struct SDL_AudioStream;

namespace corsac::platform {

// A microphone or another input, which records for as long as this lives.
class AudioInput {
public:
    // Takes whole frames of interleaved samples. It is called on a thread of the input's own, and must not throw.
    using Take = std::function<void(std::span<const std::int16_t>)>;

    // Opens none of them.
    static std::vector<std::string> names();

    // With no name it follows the system's choice of device. Throws if there is none to open.
    AudioInput(const std::string& name, int sampleRate, int channels, Take take);
    ~AudioInput();
    AudioInput(const AudioInput&) = delete;
    AudioInput& operator=(const AudioInput&) = delete;

private:
    Take take_;
    Subsystem subsystem_;
    SDL_AudioStream* stream_ = nullptr;
};

}  // namespace corsac::platform
