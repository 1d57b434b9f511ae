// Making sounds and music. Only reloading touches the engine.

#include <corsac/audio.hpp>

#include "audio/checks.hpp"
#include "audio/decoder.hpp"
#include "audio/engine.hpp"
#include "files/reload.hpp"
#include "files/tree.hpp"

#include <corsac/error.hpp>

namespace corsac {

using namespace audio;

namespace {

constexpr std::int64_t maxSoundSamples = std::int64_t{1} << 26;

// Opens the file, and lets `finish` make a sound or music of the recording.
template <class Finish>
std::shared_ptr<ClipData> load(const char* call, const std::string& path, Finish finish) {
    try {
        Recording recording = {.path = path, .file = std::make_shared<const EncodedFile>(files::readNamed(path), path)};
        recording.format = recording.file->format();
        finish(recording);
        if (recording.format.frames <= 0) fail("it holds no samples; export it again");
        return clipOf(std::move(recording));
    } catch (const Error& error) {
        fail("{}: cannot load \"{}\": {}", call, path, error.message());
    }
}

template <class Finish>
std::shared_ptr<ClipData> loadAndFollow(const char* call, const std::string& path, Finish finish) {
    std::shared_ptr<ClipData> clip = load(call, path, finish);
    files::reloadWhenSaved(path, clip, [=](ClipData& old) {
        if (old.recording) replaceClip(old, load(call, path, finish)->recording);
    });
    return clip;
}

// A file that is not sound at all shows itself here rather than in mid-game.
void decodeStart(Recording& recording) {
    std::vector<float> piece(8192);
    if (Decoder(*recording.file).read(piece) == 0) recording.format.frames = 0;
}

std::shared_ptr<ClipData> copySamples(std::span<const float> samples, int sampleRate, int channels) {
    const char* call = "assets:sound";
    checkFormat(call, sampleRate, channels);
    if (samples.empty() || std::ssize(samples) > maxSoundSamples)
        fail("{}: there are {} samples; pass 1 to {}", call, samples.size(), maxSoundSamples);
    checkSamples(call, samples, channels);
    return clipOf({.path = "a sound made of samples",
                   .format = {sampleRate, channels, std::ssize(samples) / channels},
                   .samples = {samples.begin(), samples.end()}});
}

}  // namespace

void audio::replaceClip(ClipData& clip, const std::shared_ptr<const Recording>& fresh) {
    engine().withMixer([&](Mixer& mixer) { mixer.replace(*clip.recording, fresh); });
    clip.recording = fresh;
}

// The memory grows with what is really decoded, not with what a header claims.
void audio::decodeAll(Recording& recording) {
    const int channels = recording.format.channels;
    if (recording.format.frames > maxSoundSamples / channels)
        fail("it has over {} samples, the limit for a sound; load it with assets:music", maxSoundSamples);
    const std::shared_ptr<const EncodedFile> file = std::move(recording.file);
    Decoder decoder(*file);
    std::vector<float> piece(8192);
    while (const std::int64_t frames = decoder.read(piece))
        recording.samples.insert(recording.samples.end(), piece.begin(), piece.begin() + frames * channels);
    recording.samples.shrink_to_fit();
    recording.format.frames = std::ssize(recording.samples) / channels;
}

Sound::Sound(const std::string& path) : Clip(loadAndFollow("assets:sound", path, decodeAll)) {}

Music::Music(const std::string& path) : Clip(loadAndFollow("assets:music", path, decodeStart)) {}

Sound::Sound(std::span<const float> samples, int sampleRate, int channels)
    : Clip(copySamples(samples, sampleRate, channels)) {}

}  // namespace corsac
