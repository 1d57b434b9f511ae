#include "pack/game.hpp"

#include "base/fail.hpp"

#include <nlohmann/json.hpp>

namespace corsac::pack {

using nlohmann::json;

namespace {

constexpr const char* formatName = "corsac-game";
// Version 3 adds "api". Only a game for LÖVE needs it, so that an earlier Corsac runs all that it can.
constexpr int formatVersion = 3;
constexpr std::size_t maxManifestBytes = 1 << 20;

Game parse(const json& root, const files::Archive& archive) {
    const std::string& name = archive.name();
    if (root.at("format") != formatName)
        fail("{}: {} is not that of a Corsac game; name a file that `corsac pack` made", name, manifestPath);
    const json& version = root.at("version");
    if (!version.is_number_unsigned() || version == 0)
        fail("{}: {} has no valid version; pack the game again", name, manifestPath);
    if (version > formatVersion)
        fail("{}: it has version {} of the format, and this Corsac reads up to {}; get a newer Corsac", name,
             version.dump(), formatVersion);

    Game game{.name = root.at("name").get<std::string>(), .entry = root.at("entry").get<std::string>()};
    if (!archive.has(game.entry))
        fail("{}: it does not hold its entry file, {:?}; pack the game again", name, game.entry.substr(0, 200));
    for (const json& item : root.at("packages").get_ref<const json::array_t&>()) {
        Game::Package package{item.at("name").get<std::string>(), item.at("folder").get<std::string>()};
        if (!package.folder.empty() && !files::Archive::allows(package.folder))
            fail("{}: the package folder {:?} is not inside the archive; pack the game again", name,
                 package.folder.substr(0, 200));
        game.packages.push_back(std::move(package));
    }
    if (version >= 2) {
        const json& identity = root.at("identity");
        identity.at("id").get_to(game.id);
        identity.at("formerly").get_to(game.formerly);
        identity.at("label").get_to(game.label);
    }
    if (version >= 3) {
        if (root.at("api") != "love") fail("{}: it is for an API that this Corsac lacks; get a newer Corsac", name);
        game.isLove = true;
    }
    return game;
}

}  // namespace

PackedGame readGame(files::Archive archive) {
    if (!archive.has(manifestPath) && archive.has(archiveName)) archive = archive.inner(archiveName);
    if (!archive.has(manifestPath))
        fail("{}: it is a zip file, but not a packed game; unzip it and run its folder, or make one with `corsac pack`",
             archive.name());
    if (archive.size(manifestPath) > maxManifestBytes)
        fail("{}: {} is over the limit of 1 MiB; pack the game again", archive.name(), manifestPath);
    try {
        Game game = parse(json::parse(archive.read(manifestPath)), archive);
        return {std::move(game), std::move(archive)};
    } catch (const json::exception& error) {
        const std::string_view cause = error.what();
        fail("{}: {} is damaged ({}); pack the game again", archive.name(), manifestPath,
             cause.substr(cause.find("] ") + 2, 200));
    }
}

std::string manifestOf(const Game& game) {
    using Json = nlohmann::ordered_json;
    Json root = {
        {"format", formatName}, {"version", game.isLove ? formatVersion : 2},
        {"name", game.name},    {"identity", {{"id", game.id}, {"formerly", game.formerly}, {"label", game.label}}},
        {"entry", game.entry},  {"packages", Json::array()}};
    for (const Game::Package& package : game.packages)
        root["packages"].push_back({{"name", package.name}, {"folder", package.folder}});
    if (game.isLove) root["api"] = "love";
    try {
        return root.dump(2) + "\n";
    } catch (const json::type_error&) {
        fail("pack: the name of the game, or of its entry file, is not UTF-8; rename it");
    }
}

}  // namespace corsac::pack
