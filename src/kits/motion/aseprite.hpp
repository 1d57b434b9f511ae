#pragma once

// Reads the JSON that Aseprite exports with a sprite sheet.

#include "motion/sheet.hpp"

#include <functional>

namespace corsac::motion {

inline constexpr std::size_t maxAsepriteBytes = std::size_t{64} << 20;

struct AsepriteFrame {
    int x = 0, y = 0, width = 0, height = 0;  // inside the image
    Vec2 trim;                                // where those pixels go in the whole frame
    Size size;                                // of the whole frame
    double duration = 0;                      // in seconds
};

struct AsepriteFile {
    std::vector<AsepriteFrame> frames;  // at least one
    decltype(Sheet::tags) tags;
    decltype(Sheet::slices) slices;
};

// Errors start with `context`. `loadImage` is given the name that the file has for its image, which may be empty, and
// gives that image's size.
AsepriteFile readAseprite(std::string_view text, const std::string& context,
                          const std::function<Size(const std::string& name)>& loadImage);

}  // namespace corsac::motion
