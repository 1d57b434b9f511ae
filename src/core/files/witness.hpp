#pragma once

// Lets a recording or a replay follow what `read` finds.

#include <cstdint>
#include <optional>
#include <string>

namespace corsac::files {

enum class Access : std::uint8_t {
    Read,
    Write,   // from nothing
    Append,  // or any other change that starts from what is there
    Remove,
};

// It is called on whichever thread reads.
class Witness {
public:
    virtual ~Witness() = default;
    // The path of the file to read in place of the one at `path`, which may be `path` itself.
    virtual std::string standIn(const std::string& path) = 0;
    // `bytes` is nothing if the file could not be read.
    virtual void saw(const std::string& path, const std::optional<std::string>& bytes) = 0;
    // For code that opens files by itself: gives the path to use in place of `path`. `withinSaves` is the rest of a
    // path that starts with the folder of saves.
    virtual std::string reach(const std::string& path, Access access,
                              const std::optional<std::string>& withinSaves) = 0;
};

// Call it before any other thread starts. `witness` must last until the process ends.
void setWitness(Witness& witness);
// Null unless one was set.
Witness* witness();

// As `read` and `exists`, but with no written or mounted files, and neither the witness nor live reload hears of them.
std::optional<std::string> readUnseen(const std::string& path);
bool existsUnseen(const std::string& path);

}  // namespace corsac::files
