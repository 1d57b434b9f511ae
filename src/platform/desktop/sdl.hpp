#pragma once

#include <cstdint>
#include <memory>

namespace corsac::platform {

struct FreeWithSdl {
    void operator()(void* memory) const;
};
// Memory that SDL has given out.
template <class T>
using Owned = std::unique_ptr<T, FreeWithSdl>;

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
