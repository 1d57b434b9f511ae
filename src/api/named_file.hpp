#pragma once

#include "files/read.hpp"
#include "files/spelling.hpp"

#include <algorithm>

namespace corsac::api {

// The path of the picture that `file` calls `name`. Tools write such a name with backslashes, in another letter case,
// or as the path that it had on the artist's disk.
inline std::string pathOfNamedFile(const std::string& file, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const std::string folder = file.substr(0, file.rfind('/') + 1);
    const std::string asWritten = folder + name, beside = folder + name.substr(name.rfind('/') + 1);
    for (const std::string& path : {asWritten, beside}) {
        if (files::exists(path)) return path;
        if (std::optional<std::string> spelled = files::realSpelling(path)) return *spelled;
    }
    return name.starts_with('/') || name.find(':') != std::string::npos ? beside : asWritten;
}

}  // namespace corsac::api
