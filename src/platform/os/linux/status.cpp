#include "os/status.hpp"

#include <fcntl.h>
#include <sys/stat.h>

namespace corsac::os {

std::optional<Status> statusOf(const std::string& path, bool followsLink) {
    struct stat found = {};
    if (fstatat(AT_FDCWD, path.c_str(), &found, followsLink ? 0 : AT_SYMLINK_NOFOLLOW) != 0) return std::nullopt;
    const FileType type = S_ISREG(found.st_mode)   ? FileType::File
                          : S_ISDIR(found.st_mode) ? FileType::Folder
                          : S_ISLNK(found.st_mode) ? FileType::Link
                                                   : FileType::Other;
    return Status{type, static_cast<std::uint64_t>(found.st_size), found.st_mtim.tv_sec};
}

}  // namespace corsac::os
