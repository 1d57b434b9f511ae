#pragma once

// What the game loop and the physics worlds tell each other, since neither layer uses the other.

#include "base/stopwatch.hpp"

namespace corsac::pace {

struct Frame {
    bool inFixedUpdate = false;
    double interpolation = 1;  // the share of a fixed update that has passed since the last
    double physicsMs = 0;      // spent in worlds' steps since the frame began
};

// The calling thread's.
inline Frame& frame() {
    thread_local Frame current;
    return current;
}

// Adds its own lifetime to the frame's `physicsMs`.
class PhysicsTimer {
public:
    PhysicsTimer() = default;
    ~PhysicsTimer() { frame().physicsMs += watch_.ms(); }
    PhysicsTimer(const PhysicsTimer&) = delete;
    PhysicsTimer& operator=(const PhysicsTimer&) = delete;

private:
    Stopwatch watch_;
};

}  // namespace corsac::pace
