#include "api/clips.hpp"
#include "audio/recording.hpp"
#include "script/boundary.hpp"

#include <corsac/audio.hpp>

#include <cstddef>

extern "C" {
#include "script/c/audio.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_clip : Clip {};

namespace {

Voice voiceOf(double id) { return Voice(static_cast<std::uint64_t>(id)); }

void setSamples(const std::vector<float>& samples) {
    setResult({reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(float)});
}

}  // namespace

corsac_clip* corsac_sound_load(const char* path) {
    return created([&] { return corsac_clip{Sound(path)}; });
}

corsac_clip* corsac_sound_new(const float* samples, size_t count, int sampleRate, int channels) {
    return created([&] { return corsac_clip{Sound({samples, count}, sampleRate, channels)}; });
}

corsac_clip* corsac_music_load(const char* path) {
    return created([&] { return corsac_clip{Music(path)}; });
}

corsac_clip* corsac_sound_cached(const char* path) {
    return created([&] { return corsac_clip{api::cachedClip<Sound>(path)}; });
}

corsac_clip* corsac_music_cached(const char* path) {
    return created([&] { return corsac_clip{api::cachedClip<Music>(path)}; });
}

void corsac_clip_free(corsac_clip* clip) { delete clip; }

void corsac_clip_release(corsac_clip* clip) { clip->release(); }

double corsac_clip_bytes(const corsac_clip* clip) {
    if (!*clip) return 0;
    const audio::Recording& recording = *clip->data()->recording;
    return static_cast<double>(recording.samples.size() * sizeof(float) +
                               (recording.file ? recording.file->bytes() : 0));
}

int corsac_clip_format(const corsac_clip* clip, double* out) {
    return guarded([&] {
        out[0] = clip->duration();
        out[1] = clip->sampleRate();
        out[2] = clip->channels();
    });
}

int corsac_sound_samples(const corsac_clip* clip) {
    return guarded([&] { setSamples(Sound(clip->data()).samples()); });
}

int corsac_clip_play(const corsac_clip* clip, const corsac_play_options* options, const char* group, double* voice) {
    return guarded([&] {
        const corsac_play_options& o = *options;
        const Voice started = clip->play({.volume = o.volume,
                                          .pitch = o.pitch,
                                          .pan = o.pan,
                                          .loop = o.loop,
                                          .position = o.hasPosition ? std::optional(Vec3{o.x, o.y, o.z}) : std::nullopt,
                                          .minDistance = o.minDistance,
                                          .maxDistance = o.maxDistance,
                                          .rolloff = o.rolloff,
                                          .start = o.start,
                                          .loopStart = o.loopStart,
                                          .loopEnd = o.hasLoopEnd ? std::optional(o.loopEnd) : std::nullopt,
                                          .group = group});
        *voice = static_cast<double>(started.id());
    });
}

int corsac_clip_stop(const corsac_clip* clip, double seconds) {
    return guarded([&] { clip->stop(seconds); });
}

int corsac_voice_get(double voice, corsac_voice_state* out) {
    return guarded([&] {
        const Voice v = voiceOf(voice);
        const std::optional<Vec3> position = v.position();
        const auto [x, y, z] = position.value_or(Vec3{});
        *out = {v.time(),     v.volume(),    v.pitch(),           v.pan(), x, y, z, v.isPlaying(),
                v.isPaused(), v.isLooping(), position.has_value()};
    });
}

int corsac_voice_set_volume(double voice, double volume) {
    return guarded([&] { voiceOf(voice).setVolume(volume); });
}

int corsac_voice_fade_to(double voice, double volume, double seconds) {
    return guarded([&] { voiceOf(voice).fadeTo(volume, seconds); });
}

int corsac_voice_set_pitch(double voice, double pitch) {
    return guarded([&] { voiceOf(voice).setPitch(pitch); });
}

int corsac_voice_set_pan(double voice, double pan) {
    return guarded([&] { voiceOf(voice).setPan(pan); });
}

int corsac_voice_set_loop(double voice, bool loop) {
    return guarded([&] { voiceOf(voice).setLoop(loop); });
}

int corsac_voice_set_position(double voice, double x, double y, double z) {
    return guarded([&] { voiceOf(voice).setPosition({x, y, z}); });
}

int corsac_voice_clear_position(double voice) {
    return guarded([&] { voiceOf(voice).clearPosition(); });
}

int corsac_voice_pause(double voice) {
    return guarded([&] { voiceOf(voice).pause(); });
}

int corsac_voice_resume(double voice) {
    return guarded([&] { voiceOf(voice).resume(); });
}

int corsac_voice_seek(double voice, double seconds) {
    return guarded([&] { voiceOf(voice).seek(seconds); });
}

int corsac_voice_stop(double voice, double seconds) {
    return guarded([&] { voiceOf(voice).stop(seconds); });
}

int corsac_audio_set_listener(const double* vectors) {
    return guarded([&] {
        const double* v = vectors;
        audio::setListener({{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, {v[6], v[7], v[8]}});
    });
}

int corsac_audio_listener(double* vectors) {
    return guarded([&] {
        const auto [position, forward, up] = audio::listener();
        for (const Vec3& v : {position, forward, up})
            for (const double component : {v.x, v.y, v.z}) *vectors++ = component;
    });
}

int corsac_audio_set_volume(double volume) {
    return guarded([&] { audio::setVolume(volume); });
}

int corsac_audio_volume(double* out) {
    return guarded([&] { *out = audio::volume(); });
}

int corsac_audio_set_group_volume(const char* group, double volume) {
    return guarded([&] { audio::setGroupVolume(group, volume); });
}

int corsac_audio_group_volume(const char* group, double* out) {
    return guarded([&] { *out = audio::groupVolume(group); });
}

int corsac_audio_pause_group(const char* group) {
    return guarded([&] { audio::pauseGroup(group); });
}

int corsac_audio_resume_group(const char* group) {
    return guarded([&] { audio::resumeGroup(group); });
}

int corsac_audio_stop_group(const char* group, double seconds) {
    return guarded([&] { audio::stopGroup(group, seconds); });
}

int corsac_audio_stop_all(double seconds) {
    return guarded([&] { audio::stopAll(seconds); });
}

int corsac_audio_voice_count(double* out) {
    return guarded([&] { *out = audio::voiceCount(); });
}

int corsac_audio_reset() {
    return guarded([&] { audio::reset(); });
}

int corsac_audio_set_headless(bool headless) {
    return guarded([&] { audio::setHeadless(headless); });
}

int corsac_audio_advance(double seconds) {
    return guarded([&] { audio::advance(seconds); });
}

int corsac_audio_read() {
    return guarded([&] { setSamples(audio::read()); });
}

bool corsac_audio_is_headless() { return audio::isHeadless(); }
