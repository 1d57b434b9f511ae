#pragma once

// The two small files that tie a game to its saves: the identity in the game's folder, and the record in the saves'.

#include "storage/game.hpp"

#include <filesystem>
#include <set>
#include <vector>

namespace corsac::storage {

// One copy of a game on this machine, as it was when it last used its saves.
struct Site {
    std::string path;
    std::string fileId;  // follows a move; empty if the disk has none
    std::string slot;    // the id of the folder round it, and its name: follows an edit together with a move of that
    std::string code;    // a checksum, which follows a move to another disk
    std::string label;
    // These two follow an edit together with a move to anywhere.
    std::string source;             // as in Game, if that is a whole path
    std::set<std::uint32_t> lines;  // the lowest checksums of a lone script's lines, which are a fair sample of them
    bool isSource = false, hasIdentity = false;
    friend bool operator==(const Site&, const Site&) = default;
};

// Whose a folder of saves is.
struct Record {
    std::string id, formerly;  // as in Identity
    bool ownsFormer = false;   // the game is older than the saves that it took from `formerly`
    std::set<std::string> labels;
    std::vector<Site> sites;
    friend bool operator==(const Record&, const Record&) = default;
};

struct RecordedFolder {
    std::string name;
    Record record;
};

// Those that belong to a game by its identity, the one that was written to last first.
std::vector<RecordedFolder> recordedFolders(const std::filesystem::path& root);
bool hasRecord(const std::filesystem::path& folder);
void writeRecord(const std::filesystem::path& folder, const Record& record);

std::filesystem::path identityFileOf(const Game& game);
// Nothing if the game has none. A damaged file is an error, since a guess could hide the saves.
std::optional<Identity> readIdentity(const Game& game);
void writeIdentity(const Game& game, const Identity& identity);

}  // namespace corsac::storage
