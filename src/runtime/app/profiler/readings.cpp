#include "app/profiler/readings.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace corsac::profiler {

namespace {

constexpr double refreshMs = 250;
constexpr std::array allTimes{&FrameTimes::frame, &FrameTimes::cpu,     &FrameTimes::gpu,    &FrameTimes::update,
                              &FrameTimes::draw,  &FrameTimes::physics, &FrameTimes::latency};

// A pass that is new goes after the one that it followed in its frame.
void addPasses(std::vector<PassProfile>& sums, const std::vector<PassProfile>& passes) {
    for (PassProfile& sum : sums) sum.drawCalls = 0;
    auto next = sums.begin();
    for (const PassProfile& pass : passes) {
        auto sum = std::ranges::find(sums, pass.name, &PassProfile::name);
        if (sum == sums.end()) sum = sums.insert(next, {.name = pass.name});
        *sum = {pass.name, sum->cpuMs + pass.cpuMs, sum->gpuMs + pass.gpuMs, pass.drawCalls};
        next = sum + 1;
    }
}

}  // namespace

bool Readings::add(const FrameTimes& times, const FrameProfile& profile) {
    if (history.size() == historyFrames) history.pop_front();
    history.push_back(times);
    for (const auto time : allTimes) sum_.*time += times.*time;
    ++frames_;
    if (std::exchange(lastProfile_, profile.frame) != profile.frame) {
        addPasses(passSums_, profile.passes);
        ++profiles_;
    }
    if (sum_.frame < refreshMs && !passes.empty()) return false;

    for (const auto time : allTimes) mean.*time = std::exchange(sum_.*time, 0) / frames_;
    frames_ = 0;
    if (profiles_ == 0) return true;
    passes = std::exchange(passSums_, {});
    for (PassProfile& pass : passes) pass.cpuMs /= profiles_, pass.gpuMs /= profiles_;
    profiles_ = 0;
    breaks = profile.breaks;
    return true;
}

}  // namespace corsac::profiler
