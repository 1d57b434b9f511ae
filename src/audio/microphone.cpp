// A replay opens no device: whatever the game learns of one, it learns through the tape.

#include <corsac/microphone.hpp>

#include "audio/checks.hpp"
#include "base/tape.hpp"
#include "desktop/audio_input.hpp"

#include <corsac/error.hpp>

#include <deque>
#include <mutex>

namespace corsac {

struct Microphone::State {
    MicrophoneOptions options;
    std::optional<std::string> problem;
    bool stopped = false;

    std::mutex mutex;
    std::deque<std::int16_t> samples;
    std::optional<platform::AudioInput> input;  // last, so that its thread ends first

    void keep(std::span<const std::int16_t> heard) {
        const std::ptrdiff_t most = std::llround(options.keep * options.sampleRate) * options.channels;
        const std::scoped_lock lock(mutex);
        samples.insert(samples.end(), heard.begin(), heard.end());
        if (std::ssize(samples) > most) samples.erase(samples.begin(), samples.end() - most);
    }

    std::optional<std::string> open() {
        if (audio::isHeadless() || tape::isReplay()) return "a headless run has no microphone";
        try {
            input.emplace(options.device, options.sampleRate, options.channels,
                          [this](std::span<const std::int16_t> heard) { keep(heard); });
        } catch (const Error& error) {
            return error.message();
        }
        return std::nullopt;
    }

    // Little-endian.
    std::string takeBytes() {
        const std::scoped_lock lock(mutex);
        Packer packer;
        for (const std::int16_t sample : samples) packer.addFixed(static_cast<std::uint16_t>(sample), 2);
        samples.clear();
        return std::move(packer.bytes);
    }
};

Microphone::Microphone(const MicrophoneOptions& options) : state_(std::make_shared<State>()) {
    const char* call = "audio.Microphone.new";
    audio::checkFormat(call, options.sampleRate, options.channels);
    audio::checkRange(call, "keep", options.keep, 0.001, 600);
    state_->options = options;
    state_->problem = tape::pass("microphone problem", [&] { return state_->open(); });
}

bool Microphone::isRecording() const { return !state_->problem && !state_->stopped; }
std::optional<std::string> Microphone::problem() const { return state_->problem; }
int Microphone::sampleRate() const { return state_->options.sampleRate; }
int Microphone::channels() const { return state_->options.channels; }

double Microphone::available() const {
    const std::uint32_t frames = tape::pass("microphone frames", [&] {
        const std::scoped_lock lock(state_->mutex);
        return static_cast<std::uint32_t>(state_->samples.size() / channels());
    });
    return static_cast<double>(frames) / sampleRate();
}

std::vector<float> Microphone::read() const {
    const std::string bytes = tape::pass(
        "microphone samples", [&] { return state_->takeBytes(); },
        [&](const std::string& kept) { return kept.size() % (std::size_t{2} * channels()) == 0; });
    Unpacker unpacker(bytes);
    std::vector<float> samples(bytes.size() / 2);
    for (float& sample : samples) sample = static_cast<float>(static_cast<std::int16_t>(unpacker.takeFixed(2))) / 32768;
    return samples;
}

void Microphone::stop() const {
    state_->input.reset();
    state_->stopped = true;
}

std::vector<std::string> audio::microphones() {
    return tape::pass("microphones", [] {
        return isHeadless() || tape::isReplay() ? std::vector<std::string>() : platform::AudioInput::names();
    });
}

}  // namespace corsac
