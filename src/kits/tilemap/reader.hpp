#pragma once

#include "tilemap/map.hpp"

#include <functional>

namespace corsac::tilemap {

struct PictureFile {
    std::string path;          // empty if it is inside the map
    std::string bytes;         // of such a one
    std::optional<Color> key;  // the colour that stands for transparent
};

// How the reader gets at other files. They may throw corsac::Error.
struct Sources {
    // Where the file is that `referrer` calls `name`, which should have been at `path`.
    std::function<std::string(const std::string& path, const std::string& referrer, const std::string& name)> locate;
    std::function<std::string(const std::string& path)> read;
    // Gives all of the picture.
    std::function<Cutout(const PictureFile& file)> picture;
};

// Errors start with the file and the place in it. Every tile that the result names exists.
Map readMap(const std::string& path, const Sources& sources, bool keepsOrigin);

}  // namespace corsac::tilemap
