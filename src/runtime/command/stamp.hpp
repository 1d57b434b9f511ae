#pragma once

// Every program that takes Corsac's command line has a stamp among its data, which `corsac pack` can find in the file
// and rewrite. Unlike a mark at the file's end, it outlasts stripping and signing.

#include <optional>
#include <string>
#include <string_view>

namespace corsac {

struct Stamp {
    // Whose saves are the game's; see storage/game.hpp.
    struct Packed {
        std::string id, formerly, label;
    };

    std::string version;  // Corsac's
    std::optional<Packed> packed;
};

Stamp ownStamp();

// In the bytes of a program for any system.
std::optional<Stamp> findStamp(std::string_view program);

// The program must have a stamp.
void stampAsPacked(std::string& program, const Stamp::Packed& packed);

}  // namespace corsac
