#pragma once

// Little-endian numbers in executable files, which may be damaged. Whatever is out of bounds throws std::out_of_range.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace corsac::pack {

inline std::string_view sliceAt(std::string_view bytes, std::uint64_t at, std::uint64_t size) {
    if (at > bytes.size() || size > bytes.size() - at) throw std::out_of_range("past the end of the file");
    return bytes.substr(at, size);
}

inline std::uint64_t numberAt(std::string_view bytes, std::uint64_t at, int size) {
    const std::string_view digits = sliceAt(bytes, at, size);
    std::uint64_t value = 0;
    for (int i = size - 1; i >= 0; --i) value = value << 8 | static_cast<unsigned char>(digits[i]);
    return value;
}

// Up to the next zero byte.
inline std::string_view textAt(std::string_view bytes, std::uint64_t at) {
    return bytes.substr(at, bytes.find('\0', at) - at);
}

inline void setNumber(std::string& bytes, std::uint64_t at, int size, std::uint64_t value) {
    for (int i = 0; i < size; ++i) bytes.at(at + i) = static_cast<char>(value >> 8 * i);
}

// Each of the values takes `size` bytes.
inline void addNumbers(std::string& bytes, int size, std::initializer_list<std::uint64_t> values) {
    for (const std::uint64_t value : values) {
        bytes.append(size, '\0');
        setNumber(bytes, bytes.size() - size, size, value);
    }
}

inline std::uint64_t roundUp(std::uint64_t value, std::uint64_t step) { return (value + step - 1) / step * step; }

inline void padTo(std::string& bytes, std::uint64_t step) { bytes.resize(roundUp(bytes.size(), step)); }

}  // namespace corsac::pack
