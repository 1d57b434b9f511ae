#include "love/audio/scene.hpp"

#include "audio/engine.hpp"

#include <AL/al.h>
#include <AL/efx.h>

#include <type_traits>

namespace corsac::love {

namespace {

struct EfxParameter {
    std::string_view type, name;
    int effect, id;
    double least, most;
    bool isWhole;
};

// NOLINTNEXTLINE(cppcoreguidelines-macro-usage): the constants of a parameter differ only in a part of their names
#define CORSAC_EFX(type, name, EFFECT, NAME)                                                                           \
    EfxParameter {                                                                                                     \
        type, name, AL_EFFECT_##EFFECT, AL_##EFFECT##_##NAME, AL_##EFFECT##_MIN_##NAME, AL_##EFFECT##_MAX_##NAME,      \
            std::is_integral_v<decltype(AL_##EFFECT##_MAX_##NAME)>                                                     \
    }

constexpr std::array efxParameters = {
    CORSAC_EFX("reverb", "gain", REVERB, GAIN),
    CORSAC_EFX("reverb", "highgain", REVERB, GAINHF),
    CORSAC_EFX("reverb", "density", REVERB, DENSITY),
    CORSAC_EFX("reverb", "diffusion", REVERB, DIFFUSION),
    CORSAC_EFX("reverb", "decaytime", REVERB, DECAY_TIME),
    CORSAC_EFX("reverb", "decayhighratio", REVERB, DECAY_HFRATIO),
    CORSAC_EFX("reverb", "earlygain", REVERB, REFLECTIONS_GAIN),
    CORSAC_EFX("reverb", "earlydelay", REVERB, REFLECTIONS_DELAY),
    CORSAC_EFX("reverb", "lategain", REVERB, LATE_REVERB_GAIN),
    CORSAC_EFX("reverb", "latedelay", REVERB, LATE_REVERB_DELAY),
    CORSAC_EFX("reverb", "roomrolloff", REVERB, ROOM_ROLLOFF_FACTOR),
    CORSAC_EFX("reverb", "airabsorption", REVERB, AIR_ABSORPTION_GAINHF),
    CORSAC_EFX("reverb", "highlimit", REVERB, DECAY_HFLIMIT),
    CORSAC_EFX("chorus", "waveform", CHORUS, WAVEFORM),
    CORSAC_EFX("chorus", "phase", CHORUS, PHASE),
    CORSAC_EFX("chorus", "rate", CHORUS, RATE),
    CORSAC_EFX("chorus", "depth", CHORUS, DEPTH),
    CORSAC_EFX("chorus", "feedback", CHORUS, FEEDBACK),
    CORSAC_EFX("chorus", "delay", CHORUS, DELAY),
    CORSAC_EFX("flanger", "waveform", FLANGER, WAVEFORM),
    CORSAC_EFX("flanger", "phase", FLANGER, PHASE),
    CORSAC_EFX("flanger", "rate", FLANGER, RATE),
    CORSAC_EFX("flanger", "depth", FLANGER, DEPTH),
    CORSAC_EFX("flanger", "feedback", FLANGER, FEEDBACK),
    CORSAC_EFX("flanger", "delay", FLANGER, DELAY),
    CORSAC_EFX("distortion", "gain", DISTORTION, GAIN),
    CORSAC_EFX("distortion", "edge", DISTORTION, EDGE),
    CORSAC_EFX("distortion", "lowcut", DISTORTION, LOWPASS_CUTOFF),
    CORSAC_EFX("distortion", "center", DISTORTION, EQCENTER),
    CORSAC_EFX("distortion", "bandwidth", DISTORTION, EQBANDWIDTH),
    CORSAC_EFX("echo", "delay", ECHO, DELAY),
    CORSAC_EFX("echo", "tapdelay", ECHO, LRDELAY),
    CORSAC_EFX("echo", "damping", ECHO, DAMPING),
    CORSAC_EFX("echo", "feedback", ECHO, FEEDBACK),
    CORSAC_EFX("echo", "spread", ECHO, SPREAD),
    CORSAC_EFX("ringmodulator", "waveform", RING_MODULATOR, WAVEFORM),
    CORSAC_EFX("ringmodulator", "frequency", RING_MODULATOR, FREQUENCY),
    CORSAC_EFX("ringmodulator", "highcut", RING_MODULATOR, HIGHPASS_CUTOFF),
    CORSAC_EFX("compressor", "enable", COMPRESSOR, ONOFF),
    CORSAC_EFX("equalizer", "lowgain", EQUALIZER, LOW_GAIN),
    CORSAC_EFX("equalizer", "lowcut", EQUALIZER, LOW_CUTOFF),
    CORSAC_EFX("equalizer", "lowmidgain", EQUALIZER, MID1_GAIN),
    CORSAC_EFX("equalizer", "lowmidfrequency", EQUALIZER, MID1_CENTER),
    CORSAC_EFX("equalizer", "lowmidbandwidth", EQUALIZER, MID1_WIDTH),
    CORSAC_EFX("equalizer", "highmidgain", EQUALIZER, MID2_GAIN),
    CORSAC_EFX("equalizer", "highmidfrequency", EQUALIZER, MID2_CENTER),
    CORSAC_EFX("equalizer", "highmidbandwidth", EQUALIZER, MID2_WIDTH),
    CORSAC_EFX("equalizer", "highgain", EQUALIZER, HIGH_GAIN),
    CORSAC_EFX("equalizer", "highcut", EQUALIZER, HIGH_CUTOFF),
};

#undef CORSAC_EFX

template <class T>
void setInSpace(T audio::Space::*field, T value) {
    audio::engine().withMixer([&](audio::Mixer& mixer) { mixer.surroundings.space.*field = value; });
}

}  // namespace

audio::Space space() {
    return audio::engine().withMixer([](audio::Mixer& mixer) { return mixer.surroundings.space; });
}

void setListenerVolume(double volume) { setInSpace(&audio::Space::volume, volume); }
void setListenerPosition(double x, double y, double z) { setInSpace(&audio::Space::position, Vec3{x, y, z}); }
void setListenerVelocity(double x, double y, double z) { setInSpace(&audio::Space::velocity, Vec3{x, y, z}); }
void setDopplerScale(double scale) { setInSpace(&audio::Space::dopplerScale, scale); }
void setDistanceModel(audio::DistanceModel model) { setInSpace(&audio::Space::distanceModel, model); }

void setListenerOrientation(Vec3 forward, Vec3 up) {
    audio::engine().withMixer([&](audio::Mixer& mixer) {
        mixer.surroundings.space.forward = forward;
        mixer.surroundings.space.up = up;
    });
}

std::vector<std::string> effectParameters(const std::string& type) {
    std::vector<std::string> names;
    for (const EfxParameter& known : efxParameters)
        if (known.type == type) names.emplace_back(known.name);
    return names;
}

bool setBus(int bus, const std::string& type, const std::map<std::string, double>& parameters, double volume) {
    audio::EffectSettings settings = {.gain = volume, .followsDistance = true};
    for (const EfxParameter& known : efxParameters) {
        if (known.type != type) continue;
        settings.type = known.effect;
        if (const auto given = parameters.find(std::string(known.name)); given != parameters.end())
            settings.parameters.push_back(
                {known.id, std::fmax(std::fmin(given->second, known.most), known.least), known.isWhole});
    }
    return audio::engine().withMixer([&](audio::Mixer& mixer) { return mixer.setBus(bus, settings); });
}

}  // namespace corsac::love
