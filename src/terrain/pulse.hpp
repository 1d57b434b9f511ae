#pragma once

// No thread can be stopped from outside, so a generator that never returns is noticed, reported and left behind.

#include <corsac/error.hpp>

#include <atomic>
#include <chrono>
#include <cstdint>

namespace corsac::terrain {

// The longest that a generator may take over one corner.
inline constexpr std::chrono::milliseconds patience{5000};
inline constexpr std::chrono::milliseconds pollInterval{20};

struct Stalled : Error {
    Stalled(int x, int z);
};

// Shows other threads whether one thread is inside a generator, and for how long it has been.
class Pulse {
public:
    // Makes this the calling thread's.
    void attach();

    // Marks one call of the generator by this thread. It throws once the thread's pulse has been stopped.
    class Call {
    public:
        Call(int x, int z);
        ~Call();
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
    };

    // For the one thread that watches.

    // How long the present call has been seen to last. Time between two looks counts only up to a limit, so that a
    // process that was paused, as in a debugger, is not taken for a stalled one.
    std::chrono::nanoseconds look();
    Stalled error() const { return {x_, z_}; }
    void stop() { isStopped_ = true; }

private:
    std::atomic<std::uint64_t> beats_ = 0;  // odd during a call
    std::atomic<int> x_ = 0, z_ = 0;
    std::atomic<bool> isStopped_ = false;

    std::uint64_t seenBeats_ = 0;
    std::chrono::steady_clock::time_point seenAt_;
    std::chrono::nanoseconds lasted_{};
};

}  // namespace corsac::terrain
