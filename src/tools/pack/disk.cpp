#include "pack/disk.hpp"

#include "base/fail.hpp"
#include "files/read.hpp"

namespace corsac::pack {

std::string bytesOf(const std::string& path) {
    std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("pack: cannot read {}: {}", path, files::whyUnreadable(path));
    return std::move(*bytes);
}

}  // namespace corsac::pack
