#pragma once

#include "app/timings.hpp"

#include <string>

namespace corsac {

class Draw;

// What --stats writes.
class RunStats {
public:
    // Call it after endFrame.
    void addFrame(const Draw& draw, double frameMs);
    // Waits for the GPU to finish the last frame.
    std::string finish(Draw& draw);

private:
    void addGpuTime(const Draw& draw);

    Timings frame_, cpu_, gpu_;
    std::uint64_t frames_ = 0;
};

}  // namespace corsac
