#pragma once

#include "files/user.hpp"

#include <cstdint>
#include <filesystem>
#include <string>

namespace corsac::pack {

// In a packed folder, lists the files that `pack` wrote there, one a line.
constexpr const char* listName = ".corsac-pack";

// Whether `path` is a folder or a zip that `pack` made.
bool isPackOutput(const std::filesystem::path& path);

// Where `pack` writes. Work is done in a hidden folder nearby, so the place has either the whole result or what it had
// before.
class Destination {
public:
    enum class Kind : std::uint8_t { Folder, Zip, Archive };

    // By the ending of its name.
    static Kind kindOf(const std::string& path);

    // Throws if something is there that `pack` did not make.
    explicit Destination(const std::string& path);

    Kind kind() const { return kind_; }

    // An empty folder, on the same file system.
    std::filesystem::path scratch() const { return scratch_.path(); }

    // Moves `result`, which is in the scratch folder, into place.
    void commit(const std::filesystem::path& result) const;

private:
    std::filesystem::path checkedParent() const;
    void checkReplaceable() const;

    std::string name_;
    std::filesystem::path path_;
    Kind kind_;
    files::TemporaryFolder scratch_;
};

}  // namespace corsac::pack
