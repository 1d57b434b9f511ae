#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace corsac {

/// One kind of rendering work, summed over a frame's views.
struct PassProfile {
    std::string_view name;  ///< such as "shadows" or "bloom"; the text lasts for good
    double cpuMs = 0;       ///< to cull, sort and encode it
    double gpuMs = 0;
    int drawCalls = 0;
};

/// How many draw calls could not be part of the one before, for one reason.
struct BatchBreak {
    std::string_view reason;  ///< such as "texture" or "clip"; the text lasts for good
    int count = 0;
};

/// What Draw::profile gives.
struct FrameProfile {
    std::int64_t frame = 0;           ///< its place among the Draw's frames, from 1; 0 if none has been measured
    std::vector<PassProfile> passes;  ///< those that the frame had, in a fixed order
    std::vector<BatchBreak> breaks;   ///< the most common first
};

}  // namespace corsac
