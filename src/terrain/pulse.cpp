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

void Pulse::attach() { attached = this; }

Pulse::Call::Call(int x, int z) {
    if (!attached) return;
    if (attached->isStopped_.load(relaxed)) fail("the terrain was released");
    attached->x_.store(x, relaxed);
    attached->z_.store(z, relaxed);
    attached->beats_.store(attached->beats_.load(relaxed) + 1, relaxed);
}

Pulse::Call::~Call() {
    if (attached) attached->beats_.store(attached->beats_.load(relaxed) + 1, relaxed);
}

std::chrono::nanoseconds Pulse::look() {
    const auto now = std::chrono::steady_clock::now();
    const auto step = std::min<std::chrono::nanoseconds>(now - std::exchange(seenAt_, now), longestStep);
    const std::uint64_t beats = beats_.load(relaxed);
    const bool isSameCall = std::exchange(seenBeats_, beats) == beats && beats % 2 == 1;
    return lasted_ = isSameCall ? lasted_ + step : std::chrono::nanoseconds();
}

}  // namespace corsac::terrain
