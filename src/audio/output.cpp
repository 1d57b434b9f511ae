#include "audio/output.hpp"

#include "base/fail.hpp"

#include <corsac/audio.hpp>
#include <corsac/error.hpp>

#include <array>
#include <chrono>

namespace corsac::audio {

Output::Output(platform::Speaker::Fill fill) : fill_(std::move(fill)) {
    try {
        speaker_.emplace(sampleRate, fill_);
    } catch (const Error& error) {
        carryOnSilently(error.message());
    }
}

void Output::poll() {
    if (!speaker_ || hasWarned_ || speaker_->isConnected()) return;
    hasWarned_ = true;
    warn("the audio device has gone away; the game goes on without sound");
}

void Output::carryOnSilently(const std::string& reason) {
    warn(reason + "; the game goes on without sound");
    clock_ = std::jthread([this](const std::stop_token& stop) {
        constexpr std::chrono::milliseconds period(10);
        std::array<float, 2 * sampleRate * period.count() / 1000> unheard{};
        for (auto due = std::chrono::steady_clock::now(); !stop.stop_requested(); due += period) {
            std::this_thread::sleep_until(due);
            fill_(unheard);
        }
    });
}

}  // namespace corsac::audio
