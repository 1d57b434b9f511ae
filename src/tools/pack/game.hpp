#pragma once

// The archive of a game: a zip of its files, with a manifest that says how to start it. docs/packing.md has the format.

#include "files/archive.hpp"

#include <string>
#include <vector>

namespace corsac::pack {

constexpr const char* manifestPath = ".corsac/game.json";
// What the archive is called in a packed folder, or in the zip of one.
constexpr const char* archiveName = "game.corsac";

// Where a packed folder has its Linux libraries, which the program's RPATH names, and its licences.
constexpr const char* libraryFolder = "lib";
constexpr const char* ownRpath = "$ORIGIN/lib";
constexpr const char* licenceFolder = "licences";
// The files in a game's folder from which its executable gets an icon and a version.
constexpr const char* iconName = "icon.png";
constexpr const char* detailsName = "corsac.json";

// Paths are relative to the game's folder.
struct Game {
    struct Package {
        std::string name;
        std::string folder;  // empty if the package was not found
    };

    std::string name;
    std::string entry;  // empty for a C++ game, which has no archive
    std::vector<Package> packages;
    // Whose saves are the game's; see storage/game.hpp. All are empty in version 1 of the format.
    std::string id, formerly, label;
    bool isLove = false;
};

struct PackedGame {
    Game game;
    files::Archive archive;
};

// `archive` is a game's own, or the zip of a packed folder.
PackedGame readGame(files::Archive archive);

std::string manifestOf(const Game& game);

}  // namespace corsac::pack
