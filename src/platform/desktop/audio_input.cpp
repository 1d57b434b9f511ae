#include "desktop/audio_input.hpp"

#include "base/fail.hpp"

#include <SDL3/SDL_audio.h>
#include <SDL3/SDL_init.h>

#include <algorithm>
#include <array>

namespace corsac::platform {

namespace {

struct NamedInput {
    SDL_AudioDeviceID id;
    std::string name;
};

// Two microphones of one make have the same name, so the second gets a number.
std::vector<NamedInput> namedInputs() {
    int count = 0;
    const Owned<SDL_AudioDeviceID> ids(SDL_GetAudioRecordingDevices(&count));
    std::vector<NamedInput> inputs;
    for (int i = 0; i < count; ++i) {
        const char* given = SDL_GetAudioDeviceName(ids.get()[i]);
        if (given == nullptr) continue;
        std::string name = given;
        for (int number = 2; std::ranges::count(inputs, name, &NamedInput::name) > 0; ++number)
            name = fmt::format("{} ({})", given, number);
        inputs.push_back({ids.get()[i], name});
    }
    return inputs;
}

}  // namespace

std::vector<std::string> AudioInput::names() {
    const Subsystem subsystem(SDL_INIT_AUDIO);
    std::vector<std::string> names;
    if (subsystem)
        for (NamedInput& input : namedInputs()) names.push_back(std::move(input.name));
    return names;
}

AudioInput::AudioInput(const std::string& name, int sampleRate, int channels, Take take)
    : take_(std::move(take)), subsystem_(SDL_INIT_AUDIO) {
    SDL_AudioDeviceID device = SDL_AUDIO_DEVICE_DEFAULT_RECORDING;
    if (subsystem_ && !name.empty()) {
        const std::vector<NamedInput> inputs = namedInputs();
        const auto found = std::ranges::find(inputs, name, &NamedInput::name);
        if (found == inputs.end()) fail("there is no microphone called \"{}\"", name);
        device = found->id;
    }
    const auto drain = [](void* self, SDL_AudioStream* stream, int, int) {
        std::array<std::int16_t, 2048> block{};
        for (int bytes = 0; (bytes = SDL_GetAudioStreamData(stream, block.data(), sizeof(block))) > 0;)
            static_cast<AudioInput*>(self)->take_(std::span(block).first(bytes / sizeof(std::int16_t)));
    };
    const SDL_AudioSpec format = {.format = SDL_AUDIO_S16, .channels = channels, .freq = sampleRate};
    if (subsystem_) stream_ = SDL_OpenAudioDeviceStream(device, &format, drain, this);
    if (!stream_) fail("no microphone can be opened ({})", SDL_GetError());
    SDL_ResumeAudioStreamDevice(stream_);
}

AudioInput::~AudioInput() { SDL_DestroyAudioStream(stream_); }

}  // namespace corsac::platform
