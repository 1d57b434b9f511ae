#include "terrain/pulse.hpp"

#include "base/fail.hpp"

#include <utility>

namespace corsac::terrain {

namespace {

constexpr std::chrono::milliseconds longestStep{250};
constexpr std::memory_order relaxed = std::memory_order_relaxed;

thread_local Pulse* attached = nullptr;

}  // namespace

Stalled::Stalled(int x, int z)
    : Error(fmt::format("the terrain's generator has not returned from {}, {} in {} s; look for a loop that never "
                        "ends, or do slow work before terrain.new",
                        x, z, patience.count() / 1000)) {}

Pulse::Attachment::Attachment(Pulse& pulse) {
    attached = &pulse;
    pulse.isAttached_ = true;
}

Pulse::Attachment::~Attachment() { std::exchange(attached, nullptr)->isAttached_ = false; }

bool Pulse::isThreadAttached() { return attached != nullptr; }

Pulse::Call::Call(int x, int z) : Call(attached, x, z) {}

Pulse::Call::Call(Pulse* pulse, int x, int z) : pulse_(pulse) {
    if (!pulse) return;
    if (pulse->isStopped_.load(relaxed)) fail("the terrain was released");
    pulse->x_.store(x, relaxed);
    pulse->z_.store(z, relaxed);
    pulse->beats_.store(pulse->beats_.load(relaxed) + 1, relaxed);
}

Pulse::Call::~Call() {
    if (pulse_) pulse_->beats_.store(pulse_->beats_.load(relaxed) + 1, relaxed);
}

std::chrono::nanoseconds Pulse::look() {
    const auto now = std::chrono::steady_clock::now();
    const auto step = std::min<std::chrono::nanoseconds>(now - std::exchange(seenAt_, now), longestStep);
    const std::uint64_t beats = beats_.load(relaxed);
    const bool isSameCall = std::exchange(seenBeats_, beats) == beats && beats % 2 == 1;
    return lasted_ = isSameCall ? lasted_ + step : std::chrono::nanoseconds();
}

}  // namespace corsac::terrain
