#pragma once

#include "desktop/sdl.hpp"

#include <functional>
#include <mutex>
#include <span>
#include <vector>

struct SDL_AudioStream;
union SDL_Event;

namespace corsac::platform {

// The system's default audio output, open for as long as this lives. It follows the system's choice of device. While
// there is none, it goes on taking samples in real time.
class Speaker {
public:
    // Writes interleaved stereo samples. It is called on a thread of the speaker's own, and must not throw.
    using Fill = std::function<void(std::span<float>)>;

    // Throws if there is no device to open.
    Speaker(int sampleRate, Fill fill);
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    // Whether the system still has a device.
    bool isConnected() const;

private:
    static bool noteRemoval(void* self, SDL_Event* event);

    Fill fill_;
    Subsystem subsystem_;
    SDL_AudioStream* stream_ = nullptr;
    mutable std::mutex mutex_;
    std::vector<std::uint32_t> removed_;  // SDL goes on listing a device that has gone while it is open
};

}  // namespace corsac::platform
