#pragma once

// Notices a generator that never returns. C++ cannot be stopped from outside, so such a one is reported and left
// behind.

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

// Shows other threads whether one thread is inside a generator, and for how long it has been. Each has a cache line
// to itself, since its thread writes to it at every corner.
class alignas(64) Pulse {
public:
    // Makes a pulse the calling thread's, for as long as this lives.
    class Attachment {
    public:
        explicit Attachment(Pulse& pulse);
        ~Attachment();
        Attachment(const Attachment&) = delete;
        Attachment& operator=(const Attachment&) = delete;
    };

    // Marks a call of the generator on that pulse, or else on the thread's. It throws once the pulse is stopped.
    class Call {
    public:
        Call(int x, int z);
        Call(Pulse* pulse, int x, int z);
        ~Call();
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;

    private:
        Pulse* pulse_;
    };

    // Whether the calling thread has a pulse, as workers do.
    static bool isThreadAttached();

    // For the one thread that watches.

    // How long the present call has been seen to last. Time between two looks counts only up to a limit, so that a
    // process that was paused, as in a debugger, is not taken for a stalled one.
    std::chrono::nanoseconds look();
    Stalled error() const { return {x_, z_}; }
    bool isAttached() const { return isAttached_; }
    void stop() { isStopped_ = true; }

private:
    std::atomic<std::uint64_t> beats_ = 0;  // odd during a call
    std::atomic<int> x_ = 0, z_ = 0;
    std::atomic<bool> isAttached_ = false, isStopped_ = false;

    std::uint64_t seenBeats_ = 0;
    std::chrono::steady_clock::time_point seenAt_;
    std::chrono::nanoseconds lasted_{};
};

}  // namespace corsac::terrain
