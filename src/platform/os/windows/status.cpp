#include "os/status.hpp"

#include "os/path.hpp"

#include <chrono>

namespace corsac::os {

std::optional<Status> statusOf(const std::string& path, bool /*followsLink*/) {
    namespace fs = std::filesystem;
    const fs::path file = pathOf(path);
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (!fs::exists(status)) return std::nullopt;
    const bool isFolder = fs::is_directory(status);
    if (!isFolder && !fs::is_regular_file(status)) return Status();
    const fs::file_time_type time = fs::last_write_time(file, error);
    if (error) return std::nullopt;
    const auto modified = std::chrono::floor<std::chrono::seconds>(std::chrono::file_clock::to_sys(time));
    return Status{isFolder ? FileType::Folder : FileType::File, isFolder ? 0 : fs::file_size(file, error),
                  modified.time_since_epoch().count()};
}

}  // namespace corsac::os
