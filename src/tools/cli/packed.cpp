#include "cli/packed.hpp"

#include "cli/saves.hpp"

#include "base/fail.hpp"
#include "command/status.hpp"
#include "pack/destination.hpp"
#include "pack/pack.hpp"
#include "pack/program.hpp"

#include <filesystem>
#include <fstream>

namespace corsac::cli {

namespace fs = std::filesystem;

namespace {

std::string sizeText(std::uint64_t bytes) {
    const auto size = static_cast<double>(bytes);
    return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

bool startsAsZip(const fs::path& file) {
    std::string start(4, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), 4);
    return start == "PK\3\4";
}

}  // namespace

int packGame(const std::string& path, const std::string& output) {
    if (output.empty()) throw UsageError("pack: the name after -o is empty; name a folder, a .zip or a .corsac file");
    if (findArchive(path))
        throw UsageError(fmt::format("pack: \"{}\" is packed already; name the game's own folder", path));
    const Project project = findGame(path);
    pack::Game game{.name = project.name, .entry = project.files.front()};
    for (const script::Package& package : project.packages) game.packages.push_back({package.name, package.folder});
    const storage::Game source = sourceGame(path, project);
    identify(game, source);

    const pack::Summary summary = pack::packGame(project.folder, game, !fs::is_directory(path), output);
    fmt::print("{}", summary.report.text());
    fmt::print("Packed {} file{} ({}) of {} into {} ({})\n", summary.files, summary.files == 1 ? "" : "s",
               sizeText(summary.fileBytes), project.folder, output, sizeText(summary.packedBytes));
    if (fs::is_directory(output)) fmt::print("Players start {}\n", (fs::path(output) / summary.program).string());
    if (const std::optional<std::string> file = storage::keepIdentity(source))
        fmt::print("Wrote {}. Commit it, so that later releases find their players' saves\n", *file);
    std::fflush(stdout);
    for (const std::string& warning : summary.report.warnings()) warn(warning);
    return 0;
}

std::optional<std::string> findArchive(const std::string& path) {
    std::error_code error;
    const fs::path found = fs::canonical(path, error);
    if (fs::is_directory(found, error)) {
        const bool hasSource = fs::exists(found / "main.lua", error) || fs::exists(found / "lde.json", error);
        const bool isPacked = fs::exists(found / pack::archiveName, error) || pack::isPackOutput(found);
        return isPacked && !hasSource ? std::optional<std::string>(found / pack::archiveName) : std::nullopt;
    }
    if (!fs::is_regular_file(found, error)) return std::nullopt;
    if (found.extension() == ".corsac" || found.extension() == ".zip" || startsAsZip(found)) return found;
    return pack::archiveOfProgram(found);
}

Project projectOf(const pack::Game& game, const std::string& archive) {
    Project project{.folder = fs::path(archive).parent_path(), .name = game.name, .files = {game.entry}};
    for (const auto& [name, folder] : game.packages) {
        const std::string problem = fmt::format("the game was packed with no folder for \"{}\"", name);
        project.packages.push_back({.name = name, .folder = folder, .problem = folder.empty() ? problem : ""});
    }
    return project;
}

}  // namespace corsac::cli
