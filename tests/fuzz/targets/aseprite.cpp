#include "fuzz/targets.hpp"

#include "motion/aseprite.hpp"

void corsac::fuzz::aseprite(std::string_view bytes) {
    constexpr int side = 64;
    const motion::AsepriteFile file = motion::readAseprite(bytes, "sheet", [](const std::string&) {
        return Size{side, side};
    });
    require(!file.frames.empty(), "it has a frame");
    for (const motion::AsepriteFrame& frame : file.frames) {
        require(frame.x >= 0 && frame.width >= 0 && frame.x + frame.width <= side && frame.y >= 0 &&
                    frame.height >= 0 && frame.y + frame.height <= side,
                "frames are inside the image");
        require(frame.duration > 0 && std::isfinite(frame.duration), "frames take time");
    }
    for (const auto& [name, tag] : file.tags)
        require(tag.from >= 1 && tag.to >= tag.from && tag.to <= std::ssize(file.frames) && tag.repeats >= 0,
                "tags name frames that exist");
}
