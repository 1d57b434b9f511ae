#include "files/read.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <filesystem>
#include <fstream>

namespace corsac::files {

namespace fs = std::filesystem;

namespace {

constexpr std::uintmax_t maxFileBytes = std::uintmax_t{1} << 30;

bool hasZeroByte(const std::string& path) { return path.find('\0') != std::string::npos; }

}  // namespace

std::optional<std::string> read(const std::string& path) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error || size > maxFileBytes || hasZeroByte(path)) return std::nullopt;
    std::string bytes(size, '\0');
    if (!std::ifstream(path, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size)))
        return std::nullopt;
    return bytes;
}

std::string whyUnreadable(const std::string& path) {
    if (hasZeroByte(path)) return "the path holds a zero byte; remove it";
    std::error_code error;
    if (!fs::exists(path, error))
        return fmt::format("there is no such file; check its name, which is relative to {}",
                           fs::current_path(error).string());
    if (!fs::is_regular_file(path, error)) return "it is a folder or a device; name a file";
    if (fs::file_size(path, error) > maxFileBytes) return "it is over the limit of 1 GiB; split it";
    return "it cannot be read; check its permissions";
}

}  // namespace corsac::files
