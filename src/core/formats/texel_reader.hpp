#pragma once

#include "base/fail.hpp"
#include "formats/texels.hpp"

#include <corsac/data.hpp>
#include <corsac/error.hpp>

#include <algorithm>
#include <climits>

namespace corsac::formats {

// Reads the fields of a texture's file, and never past its end.
class TexelReader {
public:
    // `format` is what errors call the file's kind, such as "DDS".
    TexelReader(std::string_view bytes, const std::string& name, const char* format, int maxSide)
        : name(name), bytes_(bytes), format_(format), maxSide_(maxSide) {}

    std::string_view bytesAt(std::uint64_t at, std::uint64_t count) const {
        if (at > bytes_.size() || count > bytes_.size() - at)
            fail("{}: the {} file is cut short; copy or export it again", name, format_);
        return bytes_.substr(at, count);
    }
    std::uint64_t numberAt(std::uint64_t at, int size = 4) const {
        const std::string_view digits = bytesAt(at, size);
        std::uint64_t number = 0;
        for (int i = 0; i < size; ++i) number = number << 8 | std::uint8_t(digits[bigEndian ? i : size - 1 - i]);
        return number;
    }
    // A number that is too large for an int is the largest one, which every limit refuses.
    int countAt(std::uint64_t at, int size = 4) const {
        return int(std::min<std::uint64_t>(numberAt(at, size), INT_MAX));
    }
    // It must give exactly `size` bytes.
    std::string decompress(std::string_view packed, data::Compression compression, std::uint64_t size) const {
        std::string bytes;
        try {
            bytes = data::decompress(packed, compression, std::int64_t(size));
        } catch (const Error&) {
            damaged("its compressed texels cannot be unpacked");
        }
        if (bytes.size() != size) damaged("its compressed texels are too few");
        return bytes;
    }

    [[noreturn]] void damaged(std::string_view cause) const {
        fail("{}: the {} file is damaged ({}); copy or export it again", name, format_, cause);
    }
    [[noreturn]] void unsupported(std::string_view what, std::string_view remedy) const {
        fail("{}: the {} file has {}, which Corsac does not read; {}", name, format_, what, remedy);
    }
    void check(const Texels& texels) const { checkTexelSizes(texels, name, maxSide_); }

    const std::string& name;
    bool bigEndian = false;

private:
    std::string_view bytes_;
    const char* format_;
    int maxSide_;
};

}  // namespace corsac::formats
