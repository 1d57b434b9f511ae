// Draw's profiling.

#include "api/draw_impl.hpp"
#include "base/tape.hpp"

#include <corsac/profiler.hpp>

#include <set>

namespace corsac {

namespace {

// A pass or a break, as a recording keeps it.
struct Row {
    std::string name;
    double cpuMs = 0, gpuMs = 0;
    int count = 0;
};

auto fields(Row& row) { return std::tie(row.name, row.cpuMs, row.gpuMs, row.count); }

std::string_view lasting(const std::string& name) {
    static std::set<std::string> names;
    return *names.insert(name).first;
}

std::vector<Row> taped(const std::vector<Row>& rows) {
    constexpr std::size_t most = 16;
    return tape::pass(
        "profile", [&] { return rows; }, [](const std::vector<Row>& kept) { return kept.size() <= most; });
}

}  // namespace

void Draw::setProfiling(bool profiling) {
    if (std::exchange(impl_->profilingWanted, profiling) != profiling) impl_->renderer.addProfiling(profiling ? 1 : -1);
}

FrameProfile Draw::profile() const {
    const FrameProfile& live = impl_->renderer.profile();
    if (!tape::deck()) return live;
    std::vector<Row> passes, breaks;
    passes.reserve(live.passes.size());
    breaks.reserve(live.breaks.size());
    for (const auto& [name, cpuMs, gpuMs, calls] : live.passes)
        passes.push_back({std::string(name), cpuMs, gpuMs, calls});
    for (const auto& [reason, count] : live.breaks) breaks.push_back({.name = std::string(reason), .count = count});

    FrameProfile profile{.frame = tape::pass("profiled frame", [&] { return live.frame; })};
    for (const Row& row : taped(passes)) profile.passes.push_back({lasting(row.name), row.cpuMs, row.gpuMs, row.count});
    for (const Row& row : taped(breaks)) profile.breaks.push_back({lasting(row.name), row.count});
    return profile;
}

}  // namespace corsac
