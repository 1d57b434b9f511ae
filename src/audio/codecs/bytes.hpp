#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <string_view>

namespace corsac::audio {

// Bytes in memory as a file, for the callbacks of the codecs' libraries.
struct Cursor {
    std::string_view bytes;
    std::int64_t offset = 0;

    static Cursor& of(void* pointer) { return *static_cast<Cursor*>(pointer); }

    std::size_t read(void* to, std::size_t count) {
        count = bytes.copy(static_cast<char*>(to), count, offset);
        offset += static_cast<std::int64_t>(count);
        return count;
    }

    std::int64_t seek(std::int64_t distance, int whence) {
        const std::int64_t size = std::ssize(bytes);
        const std::int64_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? offset : size;
        return offset = base + std::clamp(distance, -base, size - base);
    }
};

// As `substr`, but empty past the end.
inline std::string_view slice(std::string_view bytes, std::size_t at, std::size_t count = std::string_view::npos) {
    return bytes.substr(std::min(at, bytes.size()), count);
}

inline std::uint64_t bigEndian(std::string_view bytes) {
    std::uint64_t number = 0;
    for (const unsigned char byte : bytes) number = number << 8 | byte;
    return number;
}

inline std::uint64_t littleEndian(std::string_view bytes) {
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) number |= bigEndian(bytes.substr(i, 1)) << 8 * i;
    return number;
}

}  // namespace corsac::audio
