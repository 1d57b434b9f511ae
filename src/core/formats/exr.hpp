#pragma once

#include "formats/texels.hpp"

namespace corsac::formats {

inline bool isExr(std::string_view bytes) { return bytes.starts_with("\x76\x2f\x31\x01"); }

// An OpenEXR file of scan lines, with ZIP, RLE or no compression. It gives Rgba16f if all its colours are halves, and
// otherwise Rgba32f.
Texels decodeExr(std::string_view bytes, const std::string& name, int maxSide);

}  // namespace corsac::formats
