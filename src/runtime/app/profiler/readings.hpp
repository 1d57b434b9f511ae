#pragma once

#include <corsac/profiler.hpp>

#include <deque>
#include <optional>
#include <string>

namespace corsac::profiler {

// In milliseconds.
struct FrameTimes {
    double frame = 0, cpu = 0, gpu = 0;
    double update = 0, draw = 0;  // the game's parts of `cpu`
    double physics = 0;           // the part of `update` that is worlds' steps
    double latency = 0;           // from polling input to the screen; 0 with no window
};

// What a game's Lua state says of itself.
struct ScriptReport {
    struct Line {
        std::string place, reason;
    };

    double bytes = 0;
    bool compiles = true;
    std::vector<Line> interpreted;
};

// What the overlay shows. All but the history changes only a few times a second, so that it can be read.
class Readings {
public:
    static constexpr std::size_t historyFrames = 146;

    // `profile` may be of an earlier frame, or the same as last time. Gives whether the means have changed.
    bool add(const FrameTimes& times, const FrameProfile& profile);

    std::deque<FrameTimes> history;  // the newest last
    FrameTimes mean;
    std::vector<PassProfile> passes;  // mean times, and the newest counts
    std::vector<BatchBreak> breaks;
    std::uint64_t gpuBytes = 0, processBytes = 0;
    std::optional<ScriptReport> script;

private:
    FrameTimes sum_;
    std::vector<PassProfile> passSums_;
    int frames_ = 0, profiles_ = 0;
    std::int64_t lastProfile_ = 0;
};

}  // namespace corsac::profiler
