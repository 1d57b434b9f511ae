#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace corsac::os {

enum class FileType : std::uint8_t { File, Folder, Link, Other };

struct Status {
    FileType type = FileType::Other;
    std::uint64_t size = 0;
    std::int64_t modified = 0;  // in seconds since 1970
};

// What std::filesystem takes three calls of the system for. Nothing if the path names nothing. On Windows links are
// always followed.
std::optional<Status> statusOf(const std::string& path, bool followsLink);

}  // namespace corsac::os
