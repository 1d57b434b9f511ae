#pragma once

// What a game can be known by, apart from its identity.

#include "storage/records.hpp"

namespace corsac::storage {

Site siteOf(const Game& game);

// A checksum of a file, or of the scripts at the top of a folder and of its src/.
std::string codeOf(const std::filesystem::path& path);

// Whether the labels start with the same word, as "fox", "Fox copy" and "fox-1.1" do.
bool areAlike(const std::string& label, const std::string& other);

// The same for "/games/fox-1.0/fox" and "/games/fox-1.2.1/fox".
std::string withoutVersions(const std::string& path);

// A label and eight digits that depend on `salt`.
std::string makeId(const std::string& label, const std::string& salt);

}  // namespace corsac::storage
