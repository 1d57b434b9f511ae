#pragma once

#include "formats/gltf/document.hpp"

namespace corsac::formats::gltf {

inline constexpr const char* meshoptExtension = "EXT_meshopt_compression";

// The contents of a buffer view that has that extension.
std::string decodeMeshopt(Document& document, int view);

}  // namespace corsac::formats::gltf
