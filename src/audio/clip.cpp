#include <corsac/audio.hpp>

#include "audio/checks.hpp"
#include "audio/engine.hpp"

namespace corsac {

using namespace audio;

const std::shared_ptr<const Recording>& audio::recordingOf(const Clip& clip, const char* call) {
    if (!clip) fail("{}: the sound or music was released, or never made; load it again", call);
    return clip.data()->recording;
}

namespace {

void check(const char* call, const PlayOptions& options, const Recording& recording) {
    const Format& format = recording.format;
    checkVolume(call, options.volume);
    checkPitch(call, options.pitch);
    checkPan(call, options.pan);
    if (options.position) checkVector(call, "position", *options.position);
    checkRange(call, "minDistance", options.minDistance, 1e-6, 1e30);
    if (!(options.maxDistance > options.minDistance))
        fail("{}: maxDistance is {}; pass more than minDistance, which is {}", call, options.maxDistance,
             options.minDistance);
    checkRange(call, "rolloff", options.rolloff, 0, 1000);
    checkFilter(call, options.filter);
    if (options.reverb) checkReverb(call, *options.reverb);
    checkEffects(call, options.effects);
    if (recording.pipe && (options.loop || options.start != 0))
        fail("{}: a queue plays its samples once, in order; leave out loop and start", call);

    const double duration = format.seconds(format.frames);
    const double loopEnd = options.loopEnd.value_or(duration);
    checkSeconds(call, "start", options.start);
    checkSeconds(call, "loopStart", options.loopStart);
    checkSeconds(call, "loopEnd", loopEnd);
    if (format.frameAt(options.loopStart) >= format.frameAt(loopEnd))
        fail("{}: the loop from {} s to {} s is empty; start it before its end and before the clip's, at {:.3f} s",
             call, options.loopStart, loopEnd, duration);

    // Every lap of a stream costs a seek on the mixing thread.
    constexpr double shortestStreamedLoop = 0.1;
    const double lap = std::min(loopEnd, duration) - options.loopStart;
    if (recording.isStreamed() && lap < shortestStreamedLoop && (options.loop || lap < duration))
        fail("{}: the loop is {:.3g} s long; make it {} s or more, or load the file as a sound", call, lap,
             shortestStreamedLoop);
}

}  // namespace

Clip::operator bool() const { return data_ && data_->recording; }

double Clip::duration() const {
    const Recording& recording = *recordingOf(*this, "duration");
    return recording.pipe ? INFINITY : recording.format.seconds(recording.format.frames);
}

int Clip::sampleRate() const { return recordingOf(*this, "sampleRate")->format.sampleRate; }

int Clip::channels() const { return recordingOf(*this, "channels")->format.channels; }

Voice Clip::play(const PlayOptions& options) const {
    const std::shared_ptr<const Recording>& recording = recordingOf(*this, "play");
    const char* call = recording->pipe ? "queue:play" : recording->isStreamed() ? "music:play" : "sound:play";
    check(call, options, *recording);
    if (recording->pipe) stop();
    return engine().play(std::make_unique<Playback>(recording, options), call);
}

void Clip::stop(double seconds) const {
    const Recording* recording = recordingOf(*this, "stop").get();
    checkSeconds(recording->isStreamed() ? "music:stop" : "sound:stop", "seconds", seconds);
    engine().withMixer([&](Mixer& mixer) {
        mixer.stopIf(seconds, [&](const Playback& playback) { return &playback.recording() == recording; });
    });
}

void Clip::release() {
    if (data_) data_->recording.reset();
}

std::vector<float> Sound::samples() const { return recordingOf(*this, "samples")->samples; }

}  // namespace corsac
