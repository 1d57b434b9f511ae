#pragma once

#include "app/timings.hpp"

#include <string>
#include <vector>

namespace corsac {

class Draw;

// What --stats writes.
class RunStats {
public:
    // Has `draw` profiled from now on.
    explicit RunStats(const Draw& draw);

    // Call it after endFrame.
    void addFrame(const Draw& draw, double frameMs);
    // Waits for the GPU to finish the last frame.
    std::string finish(Draw& draw);

private:
    struct Pass {
        std::string_view name;
        Timings cpu, gpu;
        int drawCalls = 0;  // in the last frame
    };

    void addGpuTime(const Draw& draw);
    void addPasses(const Draw& draw);

    Timings frame_, cpu_, gpu_, latency_, physics_;
    std::vector<Pass> passes_;
    std::uint64_t frames_ = 0;
    std::int64_t profiled_ = 0;  // the last frame that is in `passes_`
};

}  // namespace corsac
