#include "os/path.hpp"

namespace corsac::os {

std::string realPath(const std::filesystem::path& path) {
    std::error_code error;
    std::string real = realPath(path, error);
    if (error) throw std::filesystem::filesystem_error("cannot find", path, error);
    return real;
}

}  // namespace corsac::os
