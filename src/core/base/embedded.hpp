#pragma once

#include <span>
#include <string_view>

namespace corsac {

// A file that the build put into the binary (cmake/Embed.cmake). Its bytes are 8-aligned and followed by a zero.
struct EmbeddedFile {
    std::string_view name;
    std::string_view bytes;
};

inline const EmbeddedFile* findEmbedded(std::span<const EmbeddedFile> files, std::string_view name) {
    for (const EmbeddedFile& file : files)
        if (file.name == name) return &file;
    return nullptr;
}

}  // namespace corsac
