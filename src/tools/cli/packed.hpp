#pragma once

// Making and starting packed games.

#include "cli/project.hpp"

#include "pack/game.hpp"

#include <optional>
#include <string>

namespace CLI {
class App;
}

namespace corsac::cli {

// The words of the command line. Those of an option that was left out are empty.
struct PackOptions {
    std::string output, system, program;
};

void addPackOptions(CLI::App& command, PackOptions& options);

// Gives the exit status of `corsac pack`.
int packGame(const std::string& path, const PackOptions& options);

// The archive or zip that `path` is or stands for, if it names a packed game in any of its forms.
std::optional<std::string> findArchive(const std::string& path);

Project projectOf(const pack::Game& game, const std::string& archive);

}  // namespace corsac::cli
