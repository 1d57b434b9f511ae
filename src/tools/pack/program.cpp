#include "pack/program.hpp"

#include "base/fail.hpp"
#include "command/stamp.hpp"
#include "files/names.hpp"
#include "os/file.hpp"
#include "os/path.hpp"
#include "os/process.hpp"
#include "pack/destination.hpp"
#include "pack/disk.hpp"
#include "pack/kinds.hpp"
#include "pack/windows_program.hpp"

#include <algorithm>
#include <filesystem>

namespace corsac::pack {

namespace {

constexpr std::size_t maxNameBytes = 255;

std::string archiveBeside(const std::string& program) {
    return os::text(std::filesystem::path(program).replace_filename(archiveName));
}

// A build's RPATH may also name folders of its maker's, and end in an empty entry, which is the player's working
// directory.
void keepOnlyOwnRpath(std::string& program) {
    const std::string rpath = readBinary(program).value_or(Binary()).rpath;
    if (rpath.find(ownRpath) == std::string::npos) return;
    std::string own = ownRpath;
    own.resize(rpath.size());
    program.replace(program.find(rpath + '\0'), own.size(), own);
}

}  // namespace

// lde.json may give the game any name at all.
std::string programNameOf(const Game& game, os::System system) {
    const bool isWindows = system == os::System::Windows;
    const bool meetsWindows = isWindows || os::current == os::System::Windows;
    std::string name = game.name + (isWindows ? ".exe" : "");
    const auto isUnfit = [&](unsigned char c) {
        return c < 0x20 || c == '/' || c == '\\' || (meetsWindows && files::isForbiddenOnWindows(c));
    };
    std::replace_if(name.begin(), name.end(), isUnfit, '_');
    if (!files::Archive::allows(name) || name.size() > maxNameBytes || name == libraryFolder || name == licenceFolder ||
        name == archiveName || name == listName || (meetsWindows && !files::whyUnfitForWindows(name).empty()))
        fail("pack: the executable cannot be called {:?}; rename the game's folder, or change \"name\" in lde.json",
             name);
    return name;
}

std::string programOf(const Contents& contents, const Runtime& runtime) {
    const Game& game = contents.game;
    std::string program = bytesOf(runtime.program);
    stampAsPacked(program, {game.id, game.formerly, game.label});
    if (runtime.platform.system == os::System::Linux) {
        keepOnlyOwnRpath(program);
        return program;
    }
    try {
        return brandWindowsProgram(program, programNameOf(game, os::System::Windows), detailsOf(contents));
    } catch (const std::out_of_range&) {
        fail("pack: cannot add an icon and a version to {}, which is damaged; build it again", runtime.program);
    }
}

std::optional<std::string> archiveOfProgram(const std::string& path) {
    const std::string archive = archiveBeside(path);
    return os::isFile(archive) && readBinaryFile(path) ? std::optional(archive) : std::nullopt;
}

std::optional<std::string> ownArchive() {
    return ownStamp().packed ? std::optional(archiveBeside(os::programPath())) : std::nullopt;
}

}  // namespace corsac::pack
