#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::formats {

// Linear light, in rows from the top. No channel is negative or over `brightest`.
struct RadianceImage {
    static constexpr int maxWidth = 16384, maxHeight = 8192;
    static constexpr float brightest = 1e7F;

    int width = 0, height = 0;
    std::vector<std::array<float, 3>> texels;
};

// Reads a Radiance .hdr file. A picture that is wider than `keptWidth`, or higher than half of that, is averaged down
// by a whole factor as it is read. Errors start with `place`. Safe on any thread.
RadianceImage parseRadiance(std::string_view bytes, const std::string& place, int keptWidth);

}  // namespace corsac::formats
