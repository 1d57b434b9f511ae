#pragma once

#include <corsac/data.hpp>

namespace corsac::data {

// As `decompress` with the highest limit, for deflate, zlib or gzip, but it ignores whatever follows the first stream.
std::string inflateFirst(std::string_view bytes, Compression format);

}  // namespace corsac::data
