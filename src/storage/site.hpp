#pragma once

// What a game can be known by, apart from its identity.

#include "storage/records.hpp"

namespace corsac::storage {

Site siteOf(const Game& game);

// A checksum of a file, or of the scripts at the top of a folder and of its src/.
std::string codeOf(const std::filesystem::path& path);

// Whether the labels have the same first telling word, as "fox", "Fox copy" and "my-fox-1.1" do.
bool areAlike(const std::string& label, const std::string& other);

// The same for "/games/fox-1.0/fox" and "/games/fox-v2/fox", and for a debug and a release build.
std::string withoutVersions(const std::string& path);

// Whether a game with no identity, at `site`, looks like another version of the one that was at `earlier`.
// `isGone` says that no version of that one is left on the disk.
bool isVersionOf(const Site& earlier, bool isGone, const Site& site);

// Whether a game that is taken for a new one has enough in common with `earlier` for its user to be told.
bool resembles(const Site& earlier, const Site& site);

// Whether the lone script that was at `site` is in the same folder under another name.
bool isRenamed(const Site& site);

// The games with the same id in the folders beside this one's.
std::vector<Site> twinsOf(const Game& game);

// The top of the git repository that holds `path`, or an empty path.
std::filesystem::path repositoryOf(std::filesystem::path path);

// An id that is the same in every clone of the game's repository. Empty if that has no remote.
std::string idInRepository(const Site& site);

// A label and eight digits that depend on `salt`.
std::string makeId(const std::string& label, const std::string& salt);

}  // namespace corsac::storage
