#include "love/data/codecs.hpp"

#include "base/fail.hpp"
#include "data/lenient.hpp"
#include "os/system.hpp"

#include <corsac/error.hpp>

#include <algorithm>

namespace corsac::love {

std::string compress(std::string_view bytes, data::Compression format, int level) {
    if (format == data::Compression::Lz4Block) return data::compress(bytes, format, level > 8 ? 9 : 1);
    std::string packed = data::compress(bytes, format, level < 0 ? 6 : std::min(level, 9));
    // LÖVE's header names the system.
    if (format == data::Compression::Gzip) packed[9] = os::current == os::System::Windows ? 10 : 3;
    return packed;
}

std::string decompress(std::string_view bytes, data::Compression format) {
    const bool isLz4 = format == data::Compression::Lz4Block;
    if (isLz4 && bytes.size() < 4) fail("Invalid LZ4-compressed data size.");
    if (!isLz4 && format != data::Compression::Deflate)
        format = bytes.starts_with("\x1f\x8b") ? data::Compression::Gzip : data::Compression::Zlib;
    try {
        return isLz4 ? data::decompress(bytes, format, data::maxBytes) : data::inflateFirst(bytes, format);
    } catch (const Error&) {
        fail("Could not decompress {}-compressed data.", isLz4 ? "LZ4" : "zlib/gzip");
    }
}

std::string encode(std::string_view bytes, data::Encoding encoding, int lineLength) {
    std::string text = data::encode(bytes, encoding);
    if (encoding == data::Encoding::Hex || lineLength <= 0) return text;
    // Lines hold whole groups of four, and the result is as long as if they did not.
    const std::size_t step = std::max(lineLength / 4, 1) * std::size_t{4};
    std::string lines;
    for (std::size_t at = 0; at < text.size(); at += step) lines.append(text, at, step).push_back('\n');
    lines.resize(std::min(lines.size(), text.size() + text.size() / lineLength));
    return lines;
}

std::string decode(std::string_view text, data::Encoding encoding) {
    const bool isHex = encoding == data::Encoding::Hex;
    if (isHex && (text.starts_with("0x") || text.starts_with("0X"))) text.remove_prefix(2);
    std::string digits(text.size() + 1, '0');
    std::size_t count = 0;
    for (const char letter : text) {
        const int lower = letter | 0x20;
        const bool isDigit = (letter >= '0' && letter <= '9') || (lower >= 'a' && lower <= (isHex ? 'f' : 'z')) ||
                             (!isHex && (letter == '+' || letter == '/'));
        digits[count] = isDigit ? letter : '0';
        count += isDigit || isHex ? 1 : 0;
    }
    digits.resize(isHex ? count + count % 2 : count % 4 == 1 ? count - 1 : count);
    return data::decode(digits, encoding);
}

}  // namespace corsac::love
