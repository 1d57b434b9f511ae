#include "app/run_stats.hpp"

#include <corsac/draw.hpp>

#include <nlohmann/json.hpp>

namespace corsac {

namespace {

nlohmann::ordered_json summary(const Timings& timings) {
    return {{"median", timings.percentile(0.5)}, {"p99", timings.percentile(0.99)}, {"max", timings.percentile(1)}};
}

}  // namespace

void RunStats::addFrame(const Draw& draw, double frameMs) {
    ++frames_;
    frame_.add(frameMs);
    cpu_.add(frameMs - draw.stats().waitMs);
    addGpuTime(draw);
}

// There is none until the GPU has finished a first frame.
void RunStats::addGpuTime(const Draw& draw) {
    if (const double ms = draw.stats().gpuMs; ms > 0) gpu_.add(ms);
}

std::string RunStats::finish(Draw& draw) {
    draw.finish();
    addGpuTime(draw);
    const DrawStats last = draw.stats();
    const nlohmann::ordered_json json = {
        {"device", draw.deviceName()},
        {"frames", frames_},
        {"frame_ms", summary(frame_)},
        {"cpu_ms", summary(cpu_)},
        {"gpu_ms", summary(gpu_)},
        {"draw_calls", last.drawCalls},
        {"gpu_memory_bytes", last.gpuMemoryBytes},
    };
    return json.dump(2) + '\n';
}

}  // namespace corsac
