#pragma once

#include "pack/game.hpp"
#include "pack/report.hpp"
#include "pack/uses.hpp"

namespace corsac::pack {

// Weighs what the game names against the reasons to leave it out. It marks the files that go in all the same, reports
// those that are in doubt, and throws if the game needs one that may be private.
void markNeeded(Tree& tree, const Game& game, const Origin& origin, Report& report);

}  // namespace corsac::pack
