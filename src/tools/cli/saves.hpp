#pragma once

// Describes a game to the storage layer, which finds its saves.

#include "cli/project.hpp"

#include "pack/game.hpp"
#include "storage/game.hpp"

namespace corsac::cli {

// `project` is what findGame made of `path`.
storage::Game sourceGame(const std::string& path, const Project& project);
storage::Game packedGame(const std::string& archive, const pack::Game& manifest);

// Puts the identity of `source` into its manifest.
void identify(pack::Game& manifest, const storage::Game& source);

}  // namespace corsac::cli
