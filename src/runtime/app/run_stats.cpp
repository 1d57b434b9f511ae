#include "app/run_stats.hpp"

#include "api/draw_control.hpp"
#include "base/pace.hpp"
#include "desktop/presenting.hpp"

#include <corsac/profiler.hpp>

#include <nlohmann/json.hpp>

namespace corsac {

namespace {

nlohmann::ordered_json summary(const Timings& timings) {
    return {{"median", timings.percentile(0.5)}, {"p99", timings.percentile(0.99)}, {"max", timings.percentile(1)}};
}

}  // namespace

RunStats::RunStats(const Draw& draw) { api::DrawControl(draw).addProfiling(1); }

void RunStats::addFrame(const Draw& draw, double frameMs) {
    ++frames_;
    frame_.add(frameMs);
    cpu_.add(frameMs - draw.stats().waitMs);
    physics_.add(pace::frame().physicsMs);
    if (const auto ms = draw.window() ? platform::inputLatencyMs(*draw.window()) : std::nullopt) latency_.add(*ms);
    addGpuTime(draw);
}

// There is none until the GPU has finished a first frame.
void RunStats::addGpuTime(const Draw& draw) {
    if (const double ms = draw.stats().gpuMs; ms > 0) gpu_.add(ms);
    addPasses(draw);
}

void RunStats::addPasses(const Draw& draw) {
    const FrameProfile& profile = api::DrawControl(draw).profile();
    if (std::exchange(profiled_, profile.frame) == profile.frame) return;
    for (Pass& pass : passes_) pass.drawCalls = 0;
    for (const PassProfile& measured : profile.passes) {
        const auto found = std::ranges::find(passes_, measured.name, &Pass::name);
        Pass& pass = found != passes_.end() ? *found : passes_.emplace_back(Pass{.name = measured.name});
        pass.cpu.add(measured.cpuMs);
        pass.gpu.add(measured.gpuMs);
        pass.drawCalls = measured.drawCalls;
    }
}

std::string RunStats::finish(Draw& draw) {
    draw.finish();
    addGpuTime(draw);
    const DrawStats last = draw.stats();
    auto passes = nlohmann::ordered_json::object(), breaks = nlohmann::ordered_json::object();
    for (const auto& [name, cpu, gpu, drawCalls] : passes_)
        passes[std::string(name)] = {{"cpu_ms", summary(cpu)}, {"gpu_ms", summary(gpu)}, {"draw_calls", drawCalls}};
    for (const auto& [reason, count] : draw.profile().breaks) breaks[std::string(reason)] = count;
    nlohmann::ordered_json json = {
        {"device", draw.deviceName()},
        {"frames", frames_},
        {"frame_ms", summary(frame_)},
        {"cpu_ms", summary(cpu_)},
        {"gpu_ms", summary(gpu_)},
        {"draw_calls", last.drawCalls},
        {"gpu_memory_bytes", last.gpuMemoryBytes},
        {"passes", passes},
        {"batch_breaks", breaks},
    };
    if (latency_.percentile(1) > 0) json["latency_ms"] = summary(latency_);
    if (physics_.percentile(1) > 0) json["physics_ms"] = summary(physics_);
    return json.dump(2) + '\n';
}

}  // namespace corsac
