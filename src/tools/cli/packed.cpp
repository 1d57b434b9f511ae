#include "cli/packed.hpp"

#include "cli/love_game.hpp"
#include "cli/saves.hpp"

#include "base/fail.hpp"
#include "command/status.hpp"
#include "os/path.hpp"
#include "pack/binary.hpp"
#include "pack/destination.hpp"
#include "pack/pack.hpp"
#include "pack/program.hpp"

#include <CLI/CLI.hpp>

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

// These fill in the request's game, and give whose saves it has.
storage::Game describeLuaGame(const std::string& path, pack::Request& request) {
    const Project project = findGame(path);
    request.folder = project.folder;
    request.isLone = !fs::is_directory(path);
    request.game = {.name = project.name, .entry = project.files.front(), .isLove = !project.loveSource.empty()};
    if (project.loveSource != project.folder) request.loveFile = project.loveSource;
    for (const script::Package& package : project.packages)
        request.game.packages.push_back({package.name, package.folder});
    storage::Game source = sourceGame(path, project);
    identify(request.game, source);
    return source;
}

storage::Game describeProgram(const std::string& path, const std::string& program, pack::Request& request) {
    if (!fs::is_directory(path))
        throw UsageError(fmt::format("pack: \"{}\" is not a folder; name the one that the game is started in", path));
    request.folder = os::realPath(path);
    request.program = os::realPath(program);
    const fs::path file = fs::path(program).filename();
    request.game.name = os::text(file.extension() == ".exe" ? file.stem() : file);
    storage::Game source{.path = request.folder, .name = request.game.name};
    identify(request.game, source);
    // One folder may have the files of several programs.
    request.game.label = request.game.name;
    return source;
}

}  // namespace

void addPackOptions(CLI::App& command, PackOptions& options) {
    command
        .add_option("-o,--output", options.output, "A folder, a .zip of that, or a .corsac archive of the game alone")
        ->type_name("OUT")
        ->required();
    command.add_option("--for", options.system, "The players' system (default: machines like this one)")
        ->type_name("SYSTEM")
        ->transform(CLI::IsMember({"linux", "windows"}, CLI::ignore_case));
    command.add_option("--program", options.program, "A C++ game's executable. GAME is then the folder of its files")
        ->check(CLI::ExistingFile);
}

int packGame(const std::string& path, const PackOptions& options) {
    const std::string& output = options.output;
    if (output.empty()) throw UsageError("pack: the name after -o is empty; name a folder, a .zip or a .corsac file");
    if (findArchive(path))
        throw UsageError(fmt::format("pack: \"{}\" is packed already; name the game's own folder", path));
    if (pack::readBinaryFile(path))
        throw UsageError(
            fmt::format("pack: \"{0}\" is a program; for a C++ game, name the folder of its files, and add "
                        "--program \"{0}\"",
                        path));
    pack::Request request{.output = output};
    if (!options.system.empty()) request.system = options.system == "windows" ? os::System::Windows : os::System::Linux;
    const storage::Game source =
        options.program.empty() ? describeLuaGame(path, request) : describeProgram(path, options.program, request);

    const pack::Summary summary = pack::packGame(request);
    fmt::print("{}", summary.report.text());
    fmt::print("Packed {} file{} ({}) of {} into {} ({})\n", summary.files, summary.files == 1 ? "" : "s",
               sizeText(summary.fileBytes), request.loveFile.empty() ? request.folder : request.loveFile, output,
               sizeText(summary.packedBytes));
    if (fs::is_directory(output)) fmt::print("Players start {}\n", os::text(fs::path(output) / summary.program));
    if (const std::optional<std::string> file = storage::keepIdentity(source))
        fmt::print("Wrote {}. Commit it, so that later releases find their players' saves\n", *file);
    std::fflush(stdout);
    for (const std::string& warning : summary.report.warnings()) warn(warning);
    return 0;
}

std::optional<std::string> findArchive(const std::string& path) {
    std::error_code error;
    const fs::path found = os::realPath(path, error);
    if (fs::is_directory(found, error)) {
        const bool hasSource = fs::exists(found / "main.lua", error) || fs::exists(found / "lde.json", error);
        const bool isPacked = fs::exists(found / pack::archiveName, error) || pack::isPackOutput(found);
        return isPacked && !hasSource ? std::optional(os::text(found / pack::archiveName)) : std::nullopt;
    }
    if (!fs::is_regular_file(found, error) || isLoveFile(path)) return std::nullopt;
    if (found.extension() == ".corsac" || found.extension() == ".zip" || startsAsZip(found)) return os::text(found);
    return pack::archiveOfProgram(os::text(found));
}

Project projectOf(const pack::Game& game, const std::string& archive) {
    Project project{.folder = os::text(fs::path(archive).parent_path()), .name = game.name, .files = {game.entry}};
    if (game.isLove) project.loveSource = archive;
    for (const auto& [name, folder] : game.packages) {
        const std::string problem = fmt::format("the game was packed with no folder for \"{}\"", name);
        project.packages.push_back({.name = name, .folder = folder, .problem = folder.empty() ? problem : ""});
    }
    return project;
}

}  // namespace corsac::cli
