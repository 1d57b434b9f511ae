#pragma once

#include "pack/game.hpp"
#include "pack/report.hpp"

#include <cstdint>
#include <string>

namespace corsac::pack {

struct Summary {
    std::size_t files = 0;  // the game's own
    std::uint64_t fileBytes = 0, packedBytes = 0;
    std::string program;  // its name in the folder or the zip; empty for an archive alone
    Report report;
};

// Packs the game in `folder`, which is absolute. `output` becomes a folder that runs by itself, or by its ending the
// .zip of one, or a .corsac archive alone. If this throws, `output` is as it was. With `isLone`, the game is
// its entry file and what that names.
Summary packGame(const std::string& folder, const Game& game, bool isLone, const std::string& output);

}  // namespace corsac::pack
