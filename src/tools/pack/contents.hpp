#pragma once

#include "pack/game.hpp"
#include "pack/report.hpp"

#include <cstdint>
#include <map>
#include <set>
#include <string>

namespace corsac::pack {

// What goes into a game's archive.
struct Contents {
    Game game;                                 // with its paths as they are in the archive
    std::map<std::string, std::string> files;  // from a path in the archive to one on the disk
    std::set<std::string> listedToKeep;        // those of the files that have a "!" line in .corsacignore
    std::uint64_t bytes = 0;
    Report report;
};

// Lists the game in `folder`, which is absolute, and the packages that lie outside it. With `isLone`, the game is
// its entry file and what that names.
Contents gather(const std::string& folder, Game game, bool isLone);

// Lists all the files of a .love, having written them to the empty folder `scratch`.
Contents gatherFromZip(const std::string& zip, Game game, const std::string& scratch);

// As `gather` for a C++ game, without its source code.
Contents gatherForProgram(const std::string& folder, Game game, const std::string& program);

}  // namespace corsac::pack
