#include "cli/new_game.hpp"

#include "base/embedded.hpp"
#include "base/fail.hpp"
#include "command/status.hpp"
#include "files/user.hpp"
#include "os/file.hpp"
#include "os/path.hpp"
#include "os/process.hpp"
#include "storage/game.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <functional>
#include <vector>

namespace corsac {
std::span<const EmbeddedFile> luaSources();
std::span<const EmbeddedFile> gameTemplate();
std::span<const EmbeddedFile> editorTemplate();
}  // namespace corsac

namespace corsac::cli {

namespace fs = std::filesystem;

namespace {

constexpr const char* typesFolder = ".corsac/types";
constexpr const char* editorSettings = ".luarc.json";

// A link to nothing counts: it is the user's too.
bool taken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

void moveTo(const fs::path& from, const fs::path& to) { os::rename(os::text(from), os::text(to)); }

void write(const fs::path& path, std::string_view bytes) {
    fs::create_directories(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    file << bytes;
    file.close();
    if (!file) throw std::system_error(errno, std::generic_category());
}

void writeEditorFiles(const fs::path& folder) {
    for (const EmbeddedFile& file : luaSources()) write(folder / typesFolder / file.name, file.bytes);
    write(folder / typesFolder / ".gitignore", "# `corsac types` writes this folder.\n*\n");
    write(folder / editorSettings, editorTemplate().front().bytes);
}

// Moves all that `draft` holds, or nothing.
void moveEntries(const fs::path& draft, const fs::path& destination) {
    const std::vector<fs::path> entries(fs::directory_iterator(draft), {});
    for (const fs::path& entry : entries)
        if (const fs::path place = destination / entry.filename(); taken(place))
            throw UsageError(
                fmt::format("new: \"{}\" is in the way; move it, or name another folder", os::text(place)));
    std::vector<fs::path> moved;
    try {
        for (const fs::path& entry : entries) {
            moveTo(entry, destination / entry.filename());
            moved.push_back(destination / entry.filename());
        }
    } catch (...) {
        for (const fs::path& place : moved) fs::remove_all(place);
        throw;
    }
}

void makeGame(const std::string& name) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(name));
    fs::path existing = folder;
    while (!taken(existing) && existing.has_relative_path()) existing = existing.parent_path();
    if (!fs::is_directory(existing))
        throw UsageError(fmt::format("new: \"{}\" is not a folder; give another name", os::text(existing)));
    if (existing == folder)
        for (const fs::directory_entry& entry : fs::directory_iterator(folder))
            if (const std::string held = os::text(entry.path().filename()); !held.starts_with('.'))
                throw UsageError(
                    fmt::format(R"(new: "{}" already holds "{}"; name a new or empty folder)", name, held));

    // Missing parents are part of the draft, so they too appear only with the whole game.
    const files::TemporaryFolder draft(existing);
    const fs::path game = draft.path() / folder.lexically_relative(existing);
    for (const EmbeddedFile& file : gameTemplate()) write(game / file.name, file.bytes);
    writeEditorFiles(game);
    storage::identifyNewGame(os::text(game), os::text(folder));
    moveEntries(draft.path(), existing);
}

void renewTypes(const fs::path& folder) {
    const files::TemporaryFolder draft(folder);
    const fs::path fresh = draft.path(), types = folder / typesFolder;
    writeEditorFiles(fresh);
    fs::create_directories(types.parent_path());
    if (taken(types)) moveTo(types, fresh / "old");
    moveTo(fresh / typesFolder, types);
    if (!taken(folder / editorSettings)) moveTo(fresh / editorSettings, folder / editorSettings);
}

void explainingFailure(const char* command, const std::string& folder, const std::function<void()>& body) {
    try {
        body();
    } catch (const std::system_error& error) {
        fail("{}: cannot write \"{}\" ({}); check the name, the disk's free space and the permissions", command, folder,
             error.code().message());
    }
}

}  // namespace

int newGame(const std::string& folder) {
    if (folder.empty()) throw UsageError("new: the folder's name is empty; give one, as in corsac new my_game");
    explainingFailure("new", folder, [&] { makeGame(folder); });
    fmt::print("Made a game in {0}. Its rules are in game.lua.\n\n  corsac run {0} --watch\n  corsac test {0}\n",
               os::shellWord(folder.starts_with('-') ? "./" + folder : folder));
    return 0;
}

int writeTypes(const std::string& folder) {
    explainingFailure("types", folder, [&] {
        if (!fs::is_directory(folder))
            throw UsageError(fmt::format("types: there is no folder \"{}\"; name a game's folder", folder));
        const bool hadSettings = taken(fs::path(folder) / editorSettings);
        renewTypes(folder);
        fmt::print("Wrote {}\n", os::text(fs::path(folder) / typesFolder));
        if (hadSettings)
            fmt::print("{} is unchanged; its \"workspace.library\" should list \"{}\"\n", editorSettings, typesFolder);
    });
    return 0;
}

}  // namespace corsac::cli
