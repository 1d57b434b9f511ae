#pragma once

// Corsac's compression and encodings, with what LÖVE lets pass.

#include <corsac/data.hpp>

namespace corsac::love {

// A negative level is the usual one.
std::string compress(std::string_view bytes, data::Compression format, int level);
// zlib and gzip stand for each other, and bytes may follow the end.
std::string decompress(std::string_view bytes, data::Compression format);

// Base64 gets a new line after each `lineLength` letters, unless that is 0.
std::string encode(std::string_view bytes, data::Encoding encoding, int lineLength);
// It never fails: base64 skips what is not a digit, and hex takes that for 0.
std::string decode(std::string_view text, data::Encoding encoding);

}  // namespace corsac::love
