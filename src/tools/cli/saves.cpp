#include "cli/saves.hpp"

#include "os/path.hpp"

#include <filesystem>

namespace corsac::cli {

namespace fs = std::filesystem;
using Kind = storage::Game::Kind;

storage::Game sourceGame(const std::string& path, const Project& project) {
    const fs::path named = os::realPath(path);
    if (fs::is_directory(named) || named.filename() == "main.lua" || named.filename() == "lde.json")
        return {.kind = Kind::Folder, .path = project.folder, .name = project.name};
    return {.kind = Kind::Script, .path = os::text(named), .name = project.name};
}

storage::Game packedGame(const std::string& archive, const pack::Game& manifest) {
    storage::Game game{.kind = Kind::Packed, .path = archive, .name = manifest.name, .label = manifest.label};
    if (!manifest.id.empty()) game.identity = {manifest.id, manifest.formerly};
    return game;
}

void identify(pack::Game& manifest, const storage::Game& source) {
    const storage::Identity identity = storage::identityToShip(source);
    manifest.id = identity.id;
    manifest.formerly = identity.formerly;
    manifest.label = storage::labelOf(source);
}

}  // namespace corsac::cli
