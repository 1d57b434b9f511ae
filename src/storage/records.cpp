#include "storage/records.hpp"

#include "base/fail.hpp"
#include "files/write.hpp"
#include "os/path.hpp"

#include <nlohmann/json.hpp>

#include <fstream>
#include <map>

namespace corsac::storage {

namespace fs = std::filesystem;
using nlohmann::json;

// NOLINTBEGIN(readability-identifier-naming)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Identity, id, formerly)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Site, path, fileId, slot, code, label, source, lines, isSource,
                                                hasIdentity)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Record, id, formerly, ownsFormer, labels, sites)
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr const char* recordName = ".corsac-owner";
constexpr const char* identityName = ".corsac-id";
constexpr int recordsVersion = 1;

// Not through files::read, since these are no part of the game: nothing is to watch them, or to record them.
json readJson(const fs::path& path) { return json::parse(std::ifstream(path, std::ios::binary)); }

// A folder may hold a game of its own and any number of lone scripts.
std::string keyOf(const Game& game) {
    return game.kind == Game::Kind::Folder ? "." : os::text(fs::path(game.path).filename());
}

std::map<std::string, Identity> identitiesIn(const fs::path& file) {
    std::error_code unreadable;
    if (!fs::exists(file, unreadable)) return {};
    try {
        const json root = readJson(file);
        if (root.at("version") > recordsVersion)
            fail("{} has version {} of its format; get a newer Corsac", os::text(file), root.at("version").dump());
        return root.at("games");
    } catch (const json::exception&) {
        fail("{}, which says whose saves are this game's, cannot be read; restore it, or delete it", os::text(file));
    }
}

}  // namespace

// A record is CBOR because a path need not be UTF-8.
std::vector<RecordedFolder> recordedFolders(const fs::path& root) {
    std::multimap<fs::file_time_type, RecordedFolder, std::greater<>> byTime;
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(root, missing)) {
        const std::string name = os::text(entry.path().filename());
        if (name.starts_with('.') || !hasRecord(entry)) continue;
        try {
            Record record = json::from_cbor(std::ifstream(entry.path() / recordName, std::ios::binary));
            if (!record.id.empty()) byTime.emplace(entry.last_write_time(), RecordedFolder{name, std::move(record)});
        } catch (const json::exception&) {
            continue;  // its game still finds the folder by its name, and writes the record again
        }
    }
    std::vector<RecordedFolder> folders;
    folders.reserve(byTime.size());
    for (auto& [time, folder] : byTime) folders.push_back(std::move(folder));
    return folders;
}

bool hasRecord(const fs::path& folder) {
    std::error_code unreadable;
    return fs::is_regular_file(folder / recordName, unreadable);
}

void writeRecord(const fs::path& folder, const Record& record) {
    json root = record;
    root["version"] = recordsVersion;
    std::string bytes;
    json::to_cbor(root, bytes);
    files::writeAtomically(os::text(folder / recordName), bytes);
}

fs::path identityFileOf(const Game& game) {
    const fs::path path = game.path;
    return (game.kind == Game::Kind::Folder ? path : path.parent_path()) / identityName;
}

std::optional<Identity> readIdentity(const Game& game) {
    const std::map<std::string, Identity> all = identitiesIn(identityFileOf(game));
    const auto found = all.find(keyOf(game));
    if (found == all.end()) return std::nullopt;
    return found->second;
}

void writeIdentity(const Game& game, const Identity& identity) {
    const fs::path file = identityFileOf(game);
    std::map<std::string, Identity> all = identitiesIn(file);
    all[keyOf(game)] = identity;
    const json root = {{"version", recordsVersion}, {"games", all}};
    files::writeAtomically(os::text(file), root.dump(2, ' ', false, json::error_handler_t::replace) + "\n");
}

}  // namespace corsac::storage
