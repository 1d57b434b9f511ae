#pragma once

#include <cstdint>

namespace corsac::platform {

// Keeps one of SDL's subsystems running. SDL ends with the last of them, so the next reads the environment afresh.
class Subsystem {
public:
    // Takes an SDL_InitFlags.
    explicit Subsystem(std::uint32_t which);
    ~Subsystem();
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;

    // If it did not start, SDL_GetError says why.
    explicit operator bool() const { return which_ != 0; }
    // Leaves it running until the process ends.
    void abandon() { which_ = 0; }

private:
    std::uint32_t which_;
};

}  // namespace corsac::platform
