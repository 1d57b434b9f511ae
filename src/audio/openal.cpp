#include "audio/openal.hpp"

#include "base/fail.hpp"
#include "os/process.hpp"

#include <corsac/audio.hpp>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <AL/efx.h>

#include <array>
#include <cstdlib>
#include <string_view>

namespace corsac::audio {

namespace {

// The azimuths, in radians, at which OpenAL Soft's stereo mix puts a sound wholly in one speaker.
constexpr double widestMono = pi / 3;
constexpr double widestStereo = pi / 6;

// Unless this variable says otherwise, the library connects to the system's sound servers when it is first used. So it
// is first used before `main`, while no other thread can be reading the environment.
[[maybe_unused]] const bool isStartedWithoutServers = [] {
    constexpr const char* variable = "ALSOFT_DRIVERS";
    if (std::getenv(variable)) return false;
    os::setVariable(variable, "null");
    if (ALCdevice* device = alcLoopbackOpenDeviceSOFT(nullptr)) alcCloseDevice(device);
    os::setVariable(variable, std::nullopt);
    return true;
}();

// `step` is how many of the clip's frames pass in one of the mix. Linear interpolation dulls and aliases, but a sinc
// filter loses loudness once the step outgrows its length.
ALint resamplerFor(double step) {
    const std::string_view name = step <= 3 ? "11th order Sinc" : step <= 5 ? "23rd order Sinc" : "Linear";
    for (ALint i = 0; i < alGetInteger(AL_NUM_RESAMPLERS_SOFT); ++i)
        if (std::string_view(alGetStringiSOFT(AL_RESAMPLER_NAME_SOFT, i)).starts_with(name)) return i;
    return alGetInteger(AL_DEFAULT_RESAMPLER_SOFT);
}

ALint integerOf(ALuint source, ALenum property) {
    ALint value = 0;
    alGetSourcei(source, property, &value);
    return value;
}

}  // namespace

struct Loopback::Handles {
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device{alcLoopbackOpenDeviceSOFT(nullptr), alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, alcDestroyContext};
};

Loopback::Loopback(int maxSources) : handles_(std::make_unique<Handles>()) {
    const std::array<std::array<ALCint, 2>, 7> attributes = {{{ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                                              {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                                              {ALC_FREQUENCY, sampleRate},
                                                              {ALC_MONO_SOURCES, maxSources},
                                                              {ALC_HRTF_SOFT, ALC_FALSE},
                                                              {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE}}};
    if (handles_->device) handles_->context.reset(alcCreateContext(handles_->device.get(), attributes[0].data()));
    if (!handles_->context) fail("audio: OpenAL Soft cannot mix to memory; install its version 1.19 or later");
    alcMakeContextCurrent(handles_->context.get());
    alDistanceModel(AL_NONE);
}

Loopback::~Loopback() { alcMakeContextCurrent(nullptr); }

void Loopback::render(Block block) {
    alcRenderSamplesSOFT(handles_->device.get(), block.data(), blockFrames);
    for (float& sample : block) sample = std::clamp(sample, -1.0F, 1.0F);
}

Reverberator::Reverberator() {
    alGenAuxiliaryEffectSlots(1, &slot_);
    alGenEffects(1, &effect_);
    alEffecti(effect_, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_AUXILIARY_SEND_AUTO, AL_FALSE);
}

Reverberator::~Reverberator() {
    alDeleteAuxiliaryEffectSlots(1, &slot_);
    alDeleteEffects(1, &effect_);
}

void Reverberator::set(const Reverb& reverb) const {
    const auto put = [&](ALenum name, double value) { alEffectf(effect_, name, static_cast<float>(value)); };
    put(AL_REVERB_GAIN, 1);
    put(AL_REVERB_GAINHF, 1 - 0.7 * reverb.damping);
    put(AL_REVERB_DECAY_TIME, reverb.decay);
    put(AL_REVERB_DECAY_HFRATIO, 1 - 0.85 * reverb.damping);
    put(AL_REVERB_REFLECTIONS_GAIN, 0.3);
    put(AL_REVERB_REFLECTIONS_DELAY, reverb.delay);
    alEffecti(effect_, AL_REVERB_DECAY_HFLIMIT, AL_FALSE);
    alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect_));
}

Source::Source(const Format& format) : format_(format) {
    alGenSources(1, &name_);
    if (name_ == 0) fail("OpenAL Soft has no source left; remove the `sources` setting from its configuration");
    alSourcef(name_, AL_MAX_GAIN, alGetFloat(AL_GAIN_LIMIT_SOFT));
}

Source::~Source() {
    alSourceStop(name_);
    dequeue();
    alDeleteSources(1, &name_);
}

void Source::set(const Controls& controls) {
    if (controls == controls_) return;
    if (controls_.gain < 0 || controls.pitch != controls_.pitch)
        alSourcei(name_, AL_SOURCE_RESAMPLER_SOFT, resamplerFor(controls.pitch * format_.sampleRate / sampleRate));
    controls_ = controls;
    alSourcef(name_, AL_GAIN, static_cast<float>(controls.gain));
    alSourcef(name_, AL_PITCH, static_cast<float>(controls.pitch));
    if (format_.channels == 1) {
        const auto azimuth = static_cast<float>(controls.leftPan * widestMono);
        alSource3f(name_, AL_POSITION, std::sin(azimuth), 0, -std::cos(azimuth));
    } else {
        const std::array anticlockwise = {static_cast<float>(-controls.leftPan * widestStereo),
                                          static_cast<float>(-controls.rightPan * widestStereo)};
        alSourcefv(name_, AL_STEREO_ANGLES, anticlockwise.data());
    }
}

void Source::setSend(int index, const Send& send) {
    if (send == sends_[index]) return;
    // A send's gain is that of a filter, which the source copies.
    ALuint filter = 0;
    alGenFilters(1, &filter);
    alFilteri(filter, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    alFilterf(filter, AL_LOWPASS_GAIN, static_cast<float>(send.gain));
    alSource3i(name_, AL_AUXILIARY_SEND_FILTER, send.to ? static_cast<ALint>(send.to->name()) : AL_EFFECTSLOT_NULL,
               index, static_cast<ALint>(filter));
    alDeleteFilters(1, &filter);
    sends_[index] = send;
}

void Source::enqueue(std::span<const float> samples) {
    ALuint buffer = 0;
    alGenBuffers(1, &buffer);
    alBufferData(buffer, format_.channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32, samples.data(),
                 static_cast<ALsizei>(samples.size_bytes()), format_.sampleRate);
    alSourceQueueBuffers(name_, 1, &buffer);
}

int Source::dequeue() {
    const ALint count = integerOf(name_, AL_BUFFERS_PROCESSED);
    for (ALint i = 0; i < count; ++i) {
        ALuint buffer = 0;
        alSourceUnqueueBuffers(name_, 1, &buffer);
        alDeleteBuffers(1, &buffer);
    }
    return count;
}

int Source::offset() const { return integerOf(name_, AL_SAMPLE_OFFSET); }

void Source::setPlaying(bool playing) {
    if (playing != playing_) (playing ? alSourcePlay : alSourcePause)(name_);
    playing_ = playing;
}

}  // namespace corsac::audio
