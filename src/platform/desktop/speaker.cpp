#include "desktop/speaker.hpp"

#include "base/fail.hpp"

#include <SDL3/SDL.h>

#include <algorithm>
#include <array>
#include <memory>

namespace corsac::platform {

Speaker::Speaker(int sampleRate, Fill fill) : fill_(std::move(fill)), subsystem_(SDL_INIT_AUDIO) {
    const auto feed = [](void* self, SDL_AudioStream* stream, int bytes, int) {
        std::array<float, 1024> block;  // NOLINT(cppcoreguidelines-pro-type-member-init): `fill_` writes it
        for (auto frames = static_cast<std::size_t>(bytes + 7) / 8; frames > 0;) {
            const std::span samples(block.data(), std::min(2 * frames, block.size()));
            static_cast<Speaker*>(self)->fill_(samples);
            SDL_PutAudioStreamData(stream, samples.data(), static_cast<int>(samples.size_bytes()));
            frames -= samples.size() / 2;
        }
    };
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "512");
    const SDL_AudioSpec format = {.format = SDL_AUDIO_F32, .channels = 2, .freq = sampleRate};
    if (subsystem_) stream_ = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, this);
    if (!stream_) fail("there is no audio device ({})", SDL_GetError());
    SDL_AddEventWatch(noteRemoval, this);
    SDL_ResumeAudioStreamDevice(stream_);
}

Speaker::~Speaker() {
    SDL_RemoveEventWatch(noteRemoval, this);
    SDL_DestroyAudioStream(stream_);
}

bool Speaker::noteRemoval(void* self, SDL_Event* event) {
    if (event->type != SDL_EVENT_AUDIO_DEVICE_REMOVED) return true;
    Speaker& speaker = *static_cast<Speaker*>(self);
    const std::scoped_lock lock(speaker.mutex_);
    speaker.removed_.push_back(event->adevice.which);
    return true;
}

bool Speaker::isConnected() const {
    // A window pumps the events when it polls, and must not change in the middle of a frame.
    if (!SDL_WasInit(SDL_INIT_VIDEO)) SDL_PumpEvents();
    const std::scoped_lock lock(mutex_);
    if (removed_.empty()) return true;
    int count = 0;
    const std::unique_ptr<SDL_AudioDeviceID, void (*)(void*)> devices(SDL_GetAudioPlaybackDevices(&count), SDL_free);
    return std::any_of(devices.get(), devices.get() + count,
                       [this](SDL_AudioDeviceID device) { return std::ranges::count(removed_, device) == 0; });
}

}  // namespace corsac::platform
