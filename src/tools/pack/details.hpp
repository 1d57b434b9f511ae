#pragma once

// What a game says of itself, for Windows to show of its executable.

#include "pack/contents.hpp"

#include <corsac/pixels.hpp>

#include <string>

namespace corsac::pack {

// The texts are UTF-8, and any but the title may be empty.
struct Details {
    std::string title, version, publisher, copyright;
    bool isDescribed = false;  // by a corsac.json
    Pixels icon;               // empty if the game has none
};

// From the corsac.json, lde.json and icon.png that are among the game's files.
Details detailsOf(const Contents& contents);

}  // namespace corsac::pack
