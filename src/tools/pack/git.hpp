#pragma once

#include "pack/ignore.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>

namespace corsac::pack {

// What git ignores in a folder. In a repository git itself is asked, so all of its lists count and a tracked file is
// never ignored. Elsewhere the .gitignore files in the folder and below it count.
class GitIgnores {
public:
    // `folder` is canonical.
    explicit GitIgnores(std::filesystem::path folder);

    // Whether `folder` is the top of a repository, of which the one around it knows nothing.
    static bool isRepository(const std::filesystem::path& folder);

    // `path` is relative to the folder. The folders above it have been asked about already.
    bool has(const std::string& path, bool isFolder);

private:
    std::filesystem::path folder_;
    std::optional<std::unordered_set<std::string>> listed_;  // by git; a folder's path ends in "/"
    std::map<std::string, IgnoreRules> rules_;               // by folder, likewise
};

}  // namespace corsac::pack
