#pragma once

// Lets a recording or a replay follow what `read` finds.

#include <optional>
#include <string>

namespace corsac::files {

// It is called on whichever thread reads.
class Witness {
public:
    virtual ~Witness() = default;
    // The path of the file to read in place of the one at `path`, which may be `path` itself.
    virtual std::string standIn(const std::string& path) = 0;
    // `bytes` is nothing if the file could not be read.
    virtual void saw(const std::string& path, const std::optional<std::string>& bytes) = 0;
};

// Call it before any other thread starts. `witness` must last until the process ends.
void setWitness(Witness& witness);

// As `read` and `exists`, but neither the witness nor live reload hears of them.
std::optional<std::string> readUnseen(const std::string& path);
bool existsUnseen(const std::string& path);

}  // namespace corsac::files
