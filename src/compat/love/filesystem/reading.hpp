#pragma once

// Reads the files of a LÖVE game. A recording keeps a copy of what comes from outside its source, as its saves do.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace corsac::love::filesystem {

enum class Type : std::uint8_t { None, File, Directory, Symlink };

struct Info {
    Type type = Type::None;
    std::uint64_t size = 0;
    std::int64_t modified = 0;
};

Info info(const std::string& path);
// Sorted by their bytes.
std::vector<std::string> items(const std::string& path);
// The folder or zip that the file comes from.
std::optional<std::string> realDirectory(const std::string& path);

struct Contents {
    bool isRead = false;
    std::string bytes;  // or else LÖVE's words for why not
};

// With `isAwaited`, live reload also waits for the file if it is missing.
Contents read(const std::string& path, bool isAwaited = false);

// Where the file or folder is on the disk. Empty if it is missing, in a zip, or of the game's source.
std::string volatilePath(const std::string& path);
std::optional<std::string> readVolatile(const std::string& diskPath);

}  // namespace corsac::love::filesystem
