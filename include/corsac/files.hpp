#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// The game's files as one tree, packed or not: what the game has written, over what it has mounted, over its own.
/// Assets are loaded from the same tree. A path is relative, with "/" between names, and one that would leave the tree
/// or that Windows cannot have is an error.
namespace corsac::files {

namespace confined {

enum class Type : std::uint8_t { File, Folder };
enum class Origin : std::uint8_t { Game, Mounted, Written };

struct Info {
    Type type = Type::File;
    Origin origin = Origin::Game;
    std::uint64_t size = 0;                ///< in bytes, and 0 for a folder
    std::optional<std::int64_t> modified;  ///< in seconds since 1970. What is in an archive has none
};

struct ListOptions {
    bool recursive = false;  ///< gives the files at any depth, by their paths from the folder, and no folders
    bool hidden = false;     ///< includes names that start with a dot
};

struct MountOptions {
    std::string at;      ///< the folder of the tree in which its files appear; by default the top
    std::string from;    ///< the folder of it to take; by default all
    bool under = false;  ///< the game's own files hide its files, and not the other way round
};

/// Nothing if there is no such file.
std::optional<std::string> read(const std::string& path);
std::optional<Info> info(const std::string& path);
bool exists(const std::string& path);
/// The names in a folder, sorted by their bytes. A folder that is not there has none.
std::vector<std::string> list(const std::string& folder = "", const ListOptions& options = {});

/// Makes any missing folders. Once this returns the file is on the disk; if it throws or is killed, the old one is
/// whole.
void write(const std::string& path, std::string_view bytes);
/// Adds to what `read` would give. It does not wait for the disk, so a power cut may lose the end.
void append(const std::string& path, std::string_view bytes);
void makeFolder(const std::string& path);
/// Moves a file that the game has written, in one step, over any at `to`.
void rename(const std::string& from, const std::string& to);
/// Removes a file or an empty folder that the game has written. False if there was none.
bool remove(const std::string& path);
/// The absolute path of the folder that the game writes to, which this makes.
std::string folder();

/// Adds the files of a folder or zip, over those mounted earlier. `path` is in the tree, or is absolute.
void mount(const std::string& path, const MountOptions& options = {});
/// Likewise for a zip in memory, which `name` stands for in errors and to `unmount`.
void mountBytes(const std::string& name, std::string bytes, const MountOptions& options = {});
/// False if it was not mounted.
bool unmount(const std::string& path);
/// Their paths and names, with the one whose files win first.
std::vector<std::string> mounts();

}  // namespace confined

// The engine has its own `read` and `exists`, which take any path on the disk. Where it declares them, they hide these.
using namespace confined;  // NOLINT(google-build-using-namespace)

}  // namespace corsac::files
