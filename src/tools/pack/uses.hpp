#pragma once

#include "pack/game.hpp"
#include "pack/tree.hpp"

#include <cstdint>
#include <functional>

namespace corsac::pack {

// A sign that the game reads a file.
struct Use {
    // From the weakest to the strongest.
    enum class Evidence : std::uint8_t {
        Ending,   // only its ending fits a name that is built at run time, such as `name .. ".png"`
        Below,    // it is somewhere below the folder that such a name starts with
        Fits,     // it fits such a name from start to end, as art/fox.png does `"art/" .. name .. ".png"`
        Spelled,  // the game's strings can be put together to give its path
        Named,
    };

    Evidence evidence;
    std::string place;    // as in "main.lua:3"
    std::string pattern;  // of a name that is built at run time, as in "art/*.png"
};

struct UseListener {
    // Gives whether the file is in the game, and so may name others. One file may come several times.
    std::function<bool(Node& file, const Use& use)> onUse;
    // For a file that exists, and that the game opens for writing.
    std::function<void(Node& file, const std::string& place)> onWrite;
    // For a file that exists, but that a packed game cannot reach by this path.
    std::function<void(const std::string& path, const std::string& place)> onOutside;
};

// Where a game's names start: in its entry file, or with none in the texts of its executable.
struct Origin {
    Node* entry = nullptr;
    std::string_view program;
};

// Follows the names in the game's files. The paths in `game` are those of the archive.
void findUses(Tree& tree, const Game& game, const Origin& origin, const UseListener& listener);

}  // namespace corsac::pack
