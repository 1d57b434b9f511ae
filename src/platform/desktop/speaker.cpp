#include "desktop/speaker.hpp"

#include "base/fail.hpp"

#include <SDL.h>

namespace corsac::platform {

Speaker::Speaker(int sampleRate, Fill fill) : fill_(std::move(fill)) {
    // SDL would turn Ctrl+C into an event, which a game with no window never reads.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) fail("there is no audio device ({})", SDL_GetError());

    SDL_AudioSpec wanted{};
    wanted.freq = sampleRate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 2;
    wanted.samples = 512;
    wanted.userdata = this;
    wanted.callback = [](void* self, Uint8* bytes, int size) {
        static_cast<Speaker*>(self)->fill_({reinterpret_cast<float*>(bytes), size / sizeof(float)});
    };
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (device_ == 0) {
        const std::string reason = SDL_GetError();
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        fail("there is no audio device ({})", reason);
    }
    SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
    SDL_CloseAudioDevice(device_);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool Speaker::isConnected() const { return SDL_GetAudioDeviceStatus(device_) != SDL_AUDIO_STOPPED; }

}  // namespace corsac::platform
