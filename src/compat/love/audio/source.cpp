#include "love/audio/source.hpp"

#include "audio/engine.hpp"
#include "base/tape.hpp"
#include "files/reload.hpp"
#include "files/tree.hpp"

#include <deque>

namespace corsac::love {

namespace {

constexpr int maxActiveSources = 64;

// Held while any source is used, and taken before the mixer's lock.
std::mutex sourcesMutex;

// Gives a value that has been found already to the tape, so that a replay still does what found it.
template <class T>
T tapedAnswer(const char* channel, T live) {
    return tape::pass(channel, [&] { return live; });
}

// A long sound loads at once if it stays compressed, and a short one loops cheaply if it does not.
std::shared_ptr<audio::ClipData> clipIn(const Decoder& decoder, bool streamed) {
    const double longestDecoded = streamed ? 0.5 : 30;
    audio::Recording recording = {.path = decoder.name(), .format = decoder.file()->format(), .file = decoder.file()};
    if (decoder.duration() <= longestDecoded) audio::decodeAll(recording);
    return audio::clipOf(std::move(recording));
}

int liveSourceCount() {
    return audio::engine().withMixer([](audio::Mixer& mixer) { return mixer.emitterCount(); });
}

}  // namespace

struct Source::State {
    std::shared_ptr<audio::ClipData> clip;  // shared with its clones; a queue's is made anew for each voice
    bool isStream = false;
    double volume = 1, pitch = 1;
    bool looping = false;
    audio::Emitter emitter;

    std::uint64_t voice = 0;
    std::int64_t offset = 0;  // where it will start, or where it is paused

    // Only for a queue.
    int bitDepth = 0, channels = 0, maxBuffers = 0;
    std::deque<std::vector<float>> buffers;
    std::int64_t origin = 0;  // the voice's frame at which the first buffer starts

    enum class Status : std::uint8_t { Stopped, Paused, Playing };

    const audio::Recording& recording() const { return *clip->recording; }
    bool isQueue() const { return maxBuffers > 0; }
    std::int64_t framesOf(const std::vector<float>& buffer) const {
        return std::ssize(buffer) / recording().format.channels;
    }

    std::int64_t length() const {
        std::int64_t frames = isQueue() ? 0 : recording().format.frames;
        for (const std::vector<float>& buffer : buffers) frames += framesOf(buffer);
        return frames;
    }

    template <class Body>
    bool withVoice(Body body) const {
        return voice != 0 && audio::engine().withMixer([&](audio::Mixer& mixer) {
            audio::Playback* playback = mixer.find(voice);
            if (playback) body(*playback);
            return playback != nullptr;
        });
    }

    // Learns how far its voice has come.
    Status refresh() {
        if (voice == 0) return Status::Stopped;
        bool paused = false;
        const bool lives = withVoice([&](const audio::Playback& playback) {
            paused = playback.isPaused();
            if (!paused) offset = playback.frame() - origin;
        });
        if (isQueue() && !lives)
            offset = length() - std::int64_t(recording().pipe->size()) / recording().format.channels;
        dropPlayed();
        if (lives) return paused ? Status::Paused : Status::Playing;
        voice = 0;
        offset = 0;
        return Status::Stopped;
    }

    void dropPlayed() {
        for (; !buffers.empty() && offset >= framesOf(buffers.front()); buffers.pop_front()) {
            offset -= framesOf(buffers.front());
            origin += framesOf(buffers.front());
        }
    }

    void fillPipe() {
        const auto pipe = std::make_shared<audio::Pipe>();
        std::size_t skipped = offset * recording().format.channels;
        for (const std::span<const float> buffer : buffers)
            pipe->push(buffer.subspan(std::exchange(skipped, 0)), SIZE_MAX);
        clip = audio::clipOf({.path = recording().path, .format = recording().format, .pipe = pipe});
        origin = -offset;
    }

    // Gives it a voice at `offset`.
    void start(bool paused) {
        if (isQueue()) fillPipe();
        const double seconds = isQueue() ? 0 : recording().format.seconds(offset);
        auto playback =
            std::make_unique<audio::Playback>(clip->recording, PlayOptions{.volume = volume,
                                                                           .pitch = pitch,
                                                                           .loop = looping,
                                                                           .start = seconds,
                                                                           .group = isStream ? "music" : "sound"});
        playback->emitter() = emitter;
        playback->setPaused(paused);
        voice = audio::engine().play(std::move(playback), "Source:play").id();
    }

    void endVoice() {
        withVoice([](audio::Playback& playback) { playback.stop(0); });
        voice = 0;
    }

    void stop() {
        if (refresh() == Status::Stopped) return;
        endVoice();
        offset = 0;
        buffers.clear();
    }

    void seek(std::int64_t frame) {
        const Status status = refresh();
        if (status == Status::Stopped || (isStream && status == Status::Paused)) {
            endVoice();
            offset = frame;
            dropPlayed();
        } else if (frame >= length()) {
            if (status == Status::Paused) return;
            stop();
            if (looping) start(false);
        } else if (recording().isStreamed()) {
            offset = frame;
            withVoice([&](audio::Playback& playback) { playback.seek(recording().format.seconds(frame)); });
        } else {
            endVoice();
            offset = frame;
            dropPlayed();
            start(status == Status::Paused);
        }
    }
};

Source Source::ofFile(const Decoder& decoder, bool streamed) {
    return Source(std::make_shared<State>(State{.clip = clipIn(decoder, streamed), .isStream = streamed}));
}

Source Source::ofPath(const std::string& path, bool streamed) {
    const tape::Bypass untaped;
    return ofFile(Decoder(files::readNamed(path), path), streamed);
}

Source Source::ofSamples(std::span<const std::uint8_t> bytes, int sampleRate, int bitDepth, int channels) {
    audio::Recording recording = {.path = "a SoundData", .samples = samplesOf(bytes, bitDepth, channels)};
    recording.format = {sampleRate, std::min(channels, 2), std::ssize(recording.samples) / std::min(channels, 2)};
    return Source(std::make_shared<State>(State{.clip = audio::clipOf(std::move(recording))}));
}

Source Source::ofQueue(int sampleRate, int bitDepth, int channels, int buffers) {
    const audio::Format endless = {std::max(sampleRate, 1), std::min(channels, 2), std::int64_t{1} << 50};
    return Source(
        std::make_shared<State>(State{.clip = audio::clipOf({.path = "a queueable Source", .format = endless}),
                                      .bitDepth = bitDepth,
                                      .channels = channels,
                                      .maxBuffers = buffers}));
}

void Source::follow(const std::string& path) const {
    files::reloadWhenSaved(path, state_->clip, [path, streamed = state_->isStream](audio::ClipData& old) {
        const auto fresh = clipIn(Decoder(files::readNamed(path), path), streamed);
        const std::scoped_lock lock(sourcesMutex);
        audio::replaceClip(old, fresh->recording);
    });
}

Source Source::clone() const {
    const std::scoped_lock lock(sourcesMutex);
    const auto copy = std::make_shared<State>(*state_);
    copy->voice = 0;
    copy->offset = 0;
    copy->buffers.clear();
    return Source(copy);
}

std::size_t Source::bytes() const {
    const std::scoped_lock lock(sourcesMutex);
    const audio::Recording& recording = state_->recording();
    return recording.samples.size() * sizeof(float) + (recording.file ? recording.file->bytes() : 0);
}

bool Source::playAll(std::span<const Source> sources) {
    const std::scoped_lock lock(sourcesMutex);
    std::vector<State*> stopped;
    for (const Source& source : sources) {
        State* state = source.state_.get();
        if (state->refresh() == State::Status::Stopped && std::ranges::count(stopped, state) == 0)
            stopped.push_back(state);
    }
    bool plays = stopped.empty() || liveSourceCount() + std::ssize(stopped) <= maxActiveSources;
    if (!plays) return tapedAnswer("source plays", false);
    for (State* state : stopped) {
        if (state->offset >= state->length()) {
            state->offset = 0;
            plays = plays && !state->isStream;
            if (state->isStream || state->length() == 0) continue;
        }
        state->start(true);
    }
    audio::engine().withMixer([&](audio::Mixer& mixer) {
        for (const Source& source : sources)
            if (audio::Playback* playback = mixer.find(source.state_->voice)) playback->setPaused(false);
    });
    return tapedAnswer("source plays", plays);
}

void Source::pauseAll(std::span<const Source> sources) {
    const std::scoped_lock lock(sourcesMutex);
    audio::engine().withMixer([&](audio::Mixer& mixer) {
        for (const Source& source : sources) {
            State& state = *source.state_;
            audio::Playback* playback = mixer.find(state.voice);
            if (playback == nullptr) continue;
            if (!playback->isPaused()) state.offset = playback->frame() - state.origin;
            playback->setPaused(true);
        }
    });
}

void Source::stop() const {
    const std::scoped_lock lock(sourcesMutex);
    state_->stop();
}

void Source::seek(double frame) const {
    const std::scoped_lock lock(sourcesMutex);
    state_->seek(frame > 0 ? std::int64_t(std::min(frame, 0x1p50)) : 0);
    if (state_->isQueue() && state_->buffers.empty()) state_->offset = 0;
}

template <class Ask>
auto Source::observe(const char* channel, Ask ask) const {
    const std::scoped_lock lock(sourcesMutex);
    return tapedAnswer(channel, ask(state_->refresh()));
}

bool Source::isPlaying() const {
    return observe("source playing", [](State::Status status) { return status == State::Status::Playing; });
}

bool Source::isActive() const {
    return observe("source active", [](State::Status status) { return status != State::Status::Stopped; });
}

double Source::tell() const {
    return double(observe("source offset", [&](State::Status /*status*/) { return state_->offset; }));
}

double Source::length() const {
    return double(observe("source length", [&](State::Status /*status*/) { return state_->length(); }));
}

int Source::freeBuffers() const {
    return observe("source buffers",
                   [&](State::Status /*status*/) { return state_->maxBuffers - int(state_->buffers.size()); });
}

bool Source::queue(std::span<const std::uint8_t> bytes) const {
    State& state = *state_;
    std::vector<float> samples = samplesOf(bytes, state.bitDepth, state.channels);
    return observe("source queues", [&](State::Status status) {
        if (std::ssize(state.buffers) >= state.maxBuffers) return false;
        if (status != State::Status::Stopped) state.recording().pipe->push(samples, SIZE_MAX);
        state.buffers.push_back(std::move(samples));
        return true;
    });
}

template <class Change>
void Source::change(Change apply) const {
    const std::scoped_lock lock(sourcesMutex);
    State& state = *state_;
    apply(state);
    state.withVoice([&](audio::Playback& playback) {
        playback.fadeTo(state.volume, 0);
        playback.options().pitch = state.pitch;
        playback.options().loop = state.looping;
        playback.emitter() = state.emitter;
    });
}

void Source::configure(const SourceSettings& settings) const {
    change([&](State& state) {
        state.volume = settings.volume;
        state.pitch = settings.pitch;
        state.looping = settings.looping;
        state.emitter = {settings.position,          settings.velocity,      settings.direction,
                         settings.relative,          settings.minVolume,     settings.maxVolume,
                         settings.referenceDistance, settings.maxDistance,   settings.rolloff,
                         settings.airAbsorption,     settings.innerAngle,    settings.outerAngle,
                         settings.outerVolume,       settings.outerHighGain, settings.filter};
        std::copy_n(settings.routes.begin(), std::min<std::size_t>(settings.routes.size(), audio::maxSends),
                    state.emitter.routes.begin());
    });
}

void Source::setVolume(double volume) const {
    change([&](State& state) { state.volume = volume; });
}

void Source::setPitch(double pitch) const {
    change([&](State& state) { state.pitch = pitch; });
}

void Source::setLooping(bool looping) const {
    change([&](State& state) { state.looping = looping; });
}

void Source::setPosition(double x, double y, double z) const {
    change([&](State& state) { state.emitter.position = {x, y, z}; });
}

void Source::setVelocity(double x, double y, double z) const {
    change([&](State& state) { state.emitter.velocity = {x, y, z}; });
}

void Source::setDirection(double x, double y, double z) const {
    change([&](State& state) { state.emitter.direction = {x, y, z}; });
}

int activeSourceCount() { return tape::pass("active sources", liveSourceCount); }

void stopAllSources() {
    audio::engine().withMixer([](audio::Mixer& mixer) {
        mixer.stopIf(0, [](const audio::Playback& playback) {
            const std::shared_ptr<audio::Pipe>& pipe = playback.recording().pipe;
            if (playback.emitter() && !playback.hasEnded() && pipe) pipe->clear();
            return playback.emitter().has_value();
        });
    });
}

}  // namespace corsac::love
