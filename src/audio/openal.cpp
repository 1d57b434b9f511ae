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

// Small enough that OpenAL can square them.
std::array<float, 3> floatsOf(Vec3 vector) {
    const auto limited = [](double value) { return static_cast<float>(std::clamp(value, -1e15, 1e15)); };
    return {limited(vector.x), limited(vector.y), limited(vector.z)};
}

// A source copies the filter that it is given.
template <class Use>
void withFilter(const Gains& gains, Use use) {
    ALuint filter = 0;
    alGenFilters(1, &filter);
    alFilteri(filter, AL_FILTER_TYPE, AL_FILTER_BANDPASS);
    alFilterf(filter, AL_BANDPASS_GAIN, static_cast<float>(gains.all));
    alFilterf(filter, AL_BANDPASS_GAINLF, static_cast<float>(gains.low));
    alFilterf(filter, AL_BANDPASS_GAINHF, static_cast<float>(gains.high));
    use(static_cast<ALint>(filter));
    alDeleteFilters(1, &filter);
}

}  // namespace

struct Loopback::Handles {
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device{alcLoopbackOpenDeviceSOFT(nullptr), alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context{nullptr, alcDestroyContext};
};

Loopback::Loopback(int maxSources) : handles_(std::make_unique<Handles>()) {
    const std::array<std::array<ALCint, 2>, 8> attributes = {{{ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT},
                                                              {ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT},
                                                              {ALC_FREQUENCY, sampleRate},
                                                              {ALC_MONO_SOURCES, maxSources},
                                                              {ALC_MAX_AUXILIARY_SENDS, maxSends},
                                                              {ALC_HRTF_SOFT, ALC_FALSE},
                                                              {ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE}}};
    if (handles_->device) handles_->context.reset(alcCreateContext(handles_->device.get(), attributes[0].data()));
    if (!handles_->context) fail("audio: OpenAL Soft cannot mix to memory; install its version 1.19 or later");
    alcMakeContextCurrent(handles_->context.get());
}

Loopback::~Loopback() { alcMakeContextCurrent(nullptr); }

void Loopback::set(const Space& space) {
    if (space == space_) return;
    space_ = space;
    constexpr std::array models = {AL_NONE,
                                   AL_INVERSE_DISTANCE,
                                   AL_INVERSE_DISTANCE_CLAMPED,
                                   AL_LINEAR_DISTANCE,
                                   AL_LINEAR_DISTANCE_CLAMPED,
                                   AL_EXPONENT_DISTANCE,
                                   AL_EXPONENT_DISTANCE_CLAMPED};
    const std::array forward = floatsOf(space.forward), up = floatsOf(space.up);
    const std::array orientation = {forward[0], forward[1], forward[2], up[0], up[1], up[2]};
    alListenerfv(AL_POSITION, floatsOf(space.position).data());
    alListenerfv(AL_VELOCITY, floatsOf(space.velocity).data());
    alListenerfv(AL_ORIENTATION, orientation.data());
    alDopplerFactor(static_cast<float>(space.dopplerScale));
    alDistanceModel(models.at(std::size_t(space.distanceModel)));
}

void Loopback::render(Block block) {
    alcRenderSamplesSOFT(handles_->device.get(), block.data(), blockFrames);
    for (float& sample : block) sample = std::clamp(sample, -1.0F, 1.0F);
}

EffectSettings settingsOf(const Reverb& reverb) {
    return {AL_EFFECT_REVERB,
            {{AL_REVERB_GAIN, 1},
             {AL_REVERB_GAINHF, 1 - 0.7 * reverb.damping},
             {AL_REVERB_DECAY_TIME, reverb.decay},
             {AL_REVERB_DECAY_HFRATIO, 1 - 0.85 * reverb.damping},
             {AL_REVERB_REFLECTIONS_GAIN, 0.3},
             {AL_REVERB_REFLECTIONS_DELAY, reverb.delay},
             {AL_REVERB_DECAY_HFLIMIT, AL_FALSE, true}}};
}

EffectSettings settingsOf(const Echo& echo) {
    return {AL_EFFECT_ECHO,
            {{AL_ECHO_DELAY, echo.delay},
             {AL_ECHO_LRDELAY, echo.secondDelay.value_or(echo.delay)},
             {AL_ECHO_FEEDBACK, echo.feedback},
             {AL_ECHO_DAMPING, echo.damping},
             {AL_ECHO_SPREAD, echo.spread}}};
}

EffectUnit::EffectUnit() {
    alGenAuxiliaryEffectSlots(1, &slot_);
    alGenEffects(1, &effect_);
}

EffectUnit::~EffectUnit() {
    alDeleteAuxiliaryEffectSlots(1, &slot_);
    alDeleteEffects(1, &effect_);
}

void EffectUnit::set(const EffectSettings& settings) const {
    alEffecti(effect_, AL_EFFECT_TYPE, settings.type);
    for (const EffectSettings::Parameter& parameter : settings.parameters) {
        if (parameter.isWhole)
            alEffecti(effect_, parameter.name, static_cast<ALint>(parameter.value));
        else
            alEffectf(effect_, parameter.name, static_cast<float>(parameter.value));
    }
    alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_AUXILIARY_SEND_AUTO, settings.followsDistance ? AL_TRUE : AL_FALSE);
    alAuxiliaryEffectSlotf(slot_, AL_EFFECTSLOT_GAIN, static_cast<float>(settings.gain));
    alAuxiliaryEffectSloti(slot_, AL_EFFECTSLOT_EFFECT, static_cast<ALint>(effect_));
}

Source::Source(const Format& format) : format_(format) {
    alGenSources(1, &name_);
    if (name_ == 0) fail("OpenAL Soft has no source left; remove the `sources` setting from its configuration");
    alSourcef(name_, AL_MAX_GAIN, alGetFloat(AL_GAIN_LIMIT_SOFT));
    // Until it has an emitter, the Space does not affect it.
    alSourcei(name_, AL_SOURCE_RELATIVE, AL_TRUE);
    alSourcef(name_, AL_ROLLOFF_FACTOR, 0);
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

void Source::set(const Emitter& emitter, double volume, double scale, double pitch) {
    const auto put = [&](ALenum name, double value) { alSourcef(name_, name, static_cast<float>(value)); };
    const bool isMoved = emitter_ != emitter;
    if (isMoved) {
        if (emitter.filter != (emitter_ ? emitter_->filter : Gains{}))
            withFilter(emitter.filter, [&](ALint filter) { alSourcei(name_, AL_DIRECT_FILTER, filter); });
        emitter_ = emitter;
        alSourcefv(name_, AL_POSITION, floatsOf(emitter.position).data());
        alSourcefv(name_, AL_VELOCITY, floatsOf(emitter.velocity).data());
        alSourcefv(name_, AL_DIRECTION, floatsOf(emitter.direction).data());
        alSourcei(name_, AL_SOURCE_RELATIVE, emitter.relative ? AL_TRUE : AL_FALSE);
        put(AL_REFERENCE_DISTANCE, emitter.referenceDistance);
        put(AL_MAX_DISTANCE, emitter.maxDistance);
        put(AL_ROLLOFF_FACTOR, emitter.rolloff);
        put(AL_ROOM_ROLLOFF_FACTOR, emitter.rolloff);
        put(AL_AIR_ABSORPTION_FACTOR, emitter.airAbsorption);
        put(AL_CONE_INNER_ANGLE, emitter.innerAngle);
        put(AL_CONE_OUTER_ANGLE, emitter.outerAngle);
        put(AL_CONE_OUTER_GAIN, emitter.outerVolume);
        put(AL_CONE_OUTER_GAINHF, emitter.outerHighGain);
    }
    if (isMoved || scale != scale_ || volume != controls_.gain) {
        put(AL_GAIN, volume * scale);
        put(AL_MIN_GAIN, emitter.minVolume * scale);
        put(AL_MAX_GAIN, emitter.maxVolume * scale);
    }
    if (pitch != controls_.pitch) put(AL_PITCH, pitch);
    scale_ = scale;
    controls_ = {volume, pitch};
}

void Source::setSend(int index, const Send& send) {
    if (send == sends_[index]) return;
    const ALint slot = send.to ? static_cast<ALint>(send.to->name()) : AL_EFFECTSLOT_NULL;
    withFilter(send.gains, [&](ALint filter) { alSource3i(name_, AL_AUXILIARY_SEND_FILTER, slot, index, filter); });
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
