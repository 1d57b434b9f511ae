#pragma once

#include "os/system.hpp"
#include "pack/game.hpp"
#include "pack/report.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace corsac::pack {

struct Request {
    std::string folder;  // the game's; absolute
    Game game;
    bool isLone = false;   // the game is its entry file and what that names
    std::string program;   // a C++ game's executable, in place of an entry file; absolute
    std::string loveFile;  // a .love, all of whose files are the game's, in place of the folder
    // With none, the game is for machines like this one.
    std::optional<os::System> system;
    // It becomes a folder that runs by itself, or by its ending the .zip of one, or a .corsac archive alone.
    std::string output;
};

struct Summary {
    std::size_t files = 0;  // the game's own
    std::uint64_t fileBytes = 0, packedBytes = 0;
    std::string program;  // its name in the folder or the zip; empty for an archive alone
    Report report;
};

// If this throws, the output is as it was.
Summary packGame(const Request& request);

}  // namespace corsac::pack
