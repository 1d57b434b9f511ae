#include <corsac/audio.hpp>

#include "audio/checks.hpp"
#include "audio/recording.hpp"
#include "base/tape.hpp"

namespace corsac {

using namespace audio;

namespace {

constexpr int maxQueuedSeconds = 60;

std::shared_ptr<ClipData> emptyQueue(const SampleQueueOptions& options) {
    checkFormat("audio.SampleQueue.new", options.sampleRate, options.channels);
    const Format endless{options.sampleRate, options.channels, std::int64_t{1} << 50};
    return clipOf(
        {.path = "a queue of samples", .format = endless, .pipe = std::make_shared<Pipe>(), .isPadded = true});
}

// The mixer's thread empties it.
std::size_t samplesIn(const Recording& recording) {
    return tape::pass("queued samples", [&] { return recording.pipe->size(); });
}

}  // namespace

SampleQueue::SampleQueue(const SampleQueueOptions& options) : Clip(emptyQueue(options)) {}

void SampleQueue::push(std::span<const float> samples) const {
    const char* call = "queue:push";
    const Recording& recording = *recordingOf(*this, call);
    const Format& format = recording.format;
    checkSamples(call, samples, format.channels);
    const std::size_t most = std::size_t{maxQueuedSeconds} * format.sampleRate * format.channels;
    if (samplesIn(recording) + samples.size() > most)
        fail("{}: that would queue over {} s of sound; play the queue, and push only while queue:queued() is low", call,
             maxQueuedSeconds);
    recording.pipe->push(samples, most);
}

double SampleQueue::queued() const {
    const Recording& recording = *recordingOf(*this, "queue:queued");
    return recording.format.seconds(std::int64_t(samplesIn(recording)) / recording.format.channels);
}

void SampleQueue::clear() const { recordingOf(*this, "queue:clear")->pipe->clear(); }

}  // namespace corsac
