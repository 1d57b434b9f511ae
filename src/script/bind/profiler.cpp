#include "script/handles.hpp"

#include <corsac/profiler.hpp>

extern "C" {
#include "script/c/profiler.h"
}

using namespace corsac;
using namespace corsac::script;

void corsac_draw_set_profiling(corsac_draw* draw, bool profiling) { get(draw).setProfiling(profiling); }

// The names are string literals, and so end with a zero.
int corsac_draw_profile(corsac_draw* draw, corsac_frame_profile* out) {
    return guarded([&] {
        const FrameProfile profile = get(draw).profile();
        *out = {.frame = static_cast<double>(profile.frame)};
        for (const auto& [name, cpuMs, gpuMs, drawCalls] : profile.passes)
            out->passes[out->passCount++] = {name.data(), cpuMs, gpuMs, drawCalls};
        for (const auto& [reason, count] : profile.breaks) out->breaks[out->breakCount++] = {reason.data(), count};
    });
}
