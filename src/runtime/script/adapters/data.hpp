#pragma once

// These leave their bytes for `native.result`, which saves the copy that a binding's result takes.

#include "script/boundary.hpp"

#include <corsac/data.hpp>

namespace corsac::script {

inline void compressToResult(std::string_view bytes, data::Compression format, std::optional<int> level) {
    setResult(data::compress(bytes, format, level));
}

inline void decompressToResult(std::string_view bytes, data::Compression format,
                               std::int64_t limit = data::defaultLimit) {
    setResult(data::decompress(bytes, format, limit));
}

}  // namespace corsac::script
