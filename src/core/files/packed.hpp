#pragma once

// The folder of a packed game: an archive, under a real folder that holds whatever the game itself has written.

#include "files/archive.hpp"

#include <cstdint>
#include <functional>
#include <string>

namespace corsac::files {

class PackedFolder {
public:
    enum class Access : std::uint8_t {
        Read,
        Load,    // as a shared library, whose path must stay its own
        Write,   // from nothing
        Update,  // starting from what is there
    };

    // `written` is absolute and need not exist yet, or is empty if there is nowhere to write. Files there that would
    // hide what is new in this archive are set aside.
    PackedFolder(Archive archive, std::string written);

    // Paths are relative, as a game gives them. One that leads out of the folder is an error to read or reach.
    static bool leadsOut(const std::string& path);
    // With no "." or needless "..", whatever bytes it holds.
    static std::string normal(const std::string& path);
    bool has(const std::string& path) const;
    std::string read(const std::string& path) const;

    // Calls `use` with a real path that stands for `path` until it returns, for code that opens files by itself.
    void reach(const std::string& path, Access access, const std::function<void(const std::string&)>& use) const;

    const Archive& archive() const { return archive_; }
    const std::string& written() const { return written_; }

private:
    std::string writtenPath(const std::string& name) const;

    Archive archive_;
    std::string written_;
};

// From now on relative paths name this folder's files, and never the working directory's. Call it before any thread
// reads a file.
void mount(PackedFolder folder);

// Null unless the game is a packed one.
const PackedFolder* mounted();

}  // namespace corsac::files
