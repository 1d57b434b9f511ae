#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

/// Compresses, encodes, hashes and packs bytes, which are kept in strings. Safe on any thread.
namespace corsac::data {

inline constexpr std::size_t maxBytes = std::size_t{1} << 30;  ///< of what is compressed, unpacked or packed
inline constexpr std::int64_t defaultLimit = 256 << 20;

/// `Deflate` has no header. `Lz4` is the frame of a .lz4 file. `Lz4Block` is one block, after its unpacked size in four
/// little-endian bytes.
enum class Compression : std::uint8_t { Deflate, Zlib, Gzip, Zstd, Lz4, Lz4Block };

/// A higher `level` is slower and gives fewer bytes. It runs from 0 to 9, or to 12 for LZ4, or from 1 to 19 for `Zstd`.
std::string compress(std::string_view bytes, Compression format, std::optional<int> level = {});
/// Damaged bytes are an error, and so are those that unpack to more than `limit`.
std::string decompress(std::string_view bytes, Compression format, std::int64_t limit = defaultLimit);

/// `Base64url` has "-" and "_" for "+" and "/", and no padding.
enum class Encoding : std::uint8_t { Base64, Base64url, Hex };

std::string encode(std::string_view bytes, Encoding encoding);
/// It skips white space, and takes base64 of either alphabet with or without padding, and hex in either letter case.
std::string decode(std::string_view text, Encoding encoding);

/// `Xxh3` has 64 bits, and is by far the fastest. Only the SHA-2 family, from `Sha224` to `Sha512`, resists forgery.
enum class Hash : std::uint8_t { Md5, Sha1, Sha224, Sha256, Sha384, Sha512, Crc32, Xxh3 };

/// In lower-case hex, as `sha256sum` prints it.
std::string hash(std::string_view bytes, Hash algorithm);
/// The same as bytes.
std::string digest(std::string_view bytes, Hash algorithm);

using Field = std::variant<std::int64_t, double, std::string>;

struct Unpacked {
    std::vector<Field> fields;
    std::size_t end = 0;  ///< the offset of the first byte that was not read
};

/// These take the formats of Lua 5.3's `string.pack`, such as "<I2 f s1". docs/data.md lists them.
std::string pack(std::string_view format, const std::vector<Field>& fields);
Unpacked unpack(std::string_view format, std::string_view bytes, std::size_t offset = 0);
/// Of a format with no "s" or "z".
std::size_t packedSize(std::string_view format);

}  // namespace corsac::data
