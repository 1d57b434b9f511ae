#pragma once

typedef struct corsac_clip corsac_clip;

// With `hasPosition` or `hasLoopEnd` false, the fields that it names are not read.
typedef struct corsac_play_options {
    double volume, pitch, pan;
    double x, y, z, minDistance, maxDistance, rolloff;
    double start, loopStart, loopEnd;
    bool loop, hasPosition, hasLoopEnd;
} corsac_play_options;

typedef struct corsac_voice_state {
    double time, volume, pitch, pan;
    double x, y, z;
    bool isPlaying, isPaused, isLooping, hasPosition;
} corsac_voice_state;

corsac_clip* corsac_sound_load(const char* path);
corsac_clip* corsac_sound_new(const float* samples, size_t count, int sampleRate, int channels);
corsac_clip* corsac_music_load(const char* path);
// These use the cache of `assets`.
corsac_clip* corsac_sound_cached(const char* path);
corsac_clip* corsac_music_cached(const char* path);
void corsac_clip_free(corsac_clip* clip);
void corsac_clip_release(corsac_clip* clip);
// The memory that it holds, or 0 once it is released.
double corsac_clip_bytes(const corsac_clip* clip);
// Writes the duration, the sample rate and the number of channels.
int corsac_clip_format(const corsac_clip* clip, double* out);
// Leaves floats as the result.
int corsac_sound_samples(const corsac_clip* clip);
// A voice's id is passed as a double, which Lua holds without allocating.
int corsac_clip_play(const corsac_clip* clip, const corsac_play_options* options, const char* group, double* voice);
int corsac_clip_stop(const corsac_clip* clip, double seconds);

int corsac_voice_get(double voice, corsac_voice_state* out);
int corsac_voice_set_volume(double voice, double volume);
int corsac_voice_fade_to(double voice, double volume, double seconds);
int corsac_voice_set_pitch(double voice, double pitch);
int corsac_voice_set_pan(double voice, double pan);
int corsac_voice_set_loop(double voice, bool loop);
int corsac_voice_set_position(double voice, double x, double y, double z);
int corsac_voice_clear_position(double voice);
int corsac_voice_pause(double voice);
int corsac_voice_resume(double voice);
int corsac_voice_seek(double voice, double seconds);
int corsac_voice_stop(double voice, double seconds);

// Nine numbers: position, forward and up.
int corsac_audio_set_listener(const double* vectors);
int corsac_audio_listener(double* vectors);
int corsac_audio_set_volume(double volume);
int corsac_audio_volume(double* out);
int corsac_audio_set_group_volume(const char* group, double volume);
int corsac_audio_group_volume(const char* group, double* out);
int corsac_audio_pause_group(const char* group);
int corsac_audio_resume_group(const char* group);
int corsac_audio_stop_group(const char* group, double seconds);
int corsac_audio_stop_all(double seconds);
int corsac_audio_voice_count(double* out);
int corsac_audio_reset(void);
int corsac_audio_set_headless(bool headless);
bool corsac_audio_is_headless(void);
int corsac_audio_advance(double seconds);
// Leaves floats as the result.
int corsac_audio_read(void);
