#pragma once

// BMP and TGA files, and the writing of JPEG. The rules are those of formats/image.hpp.

#include "formats/image.hpp"

namespace corsac::formats {

bool isBmp(std::string_view bytes);
// The format has no signature, so this looks at whether the header makes sense. Ask about other formats first.
bool isTga(std::string_view bytes);

Pixels decodeBmp(std::string_view bytes, const std::string& name, int maxSide);
Pixels decodeTga(std::string_view bytes, const std::string& name, int maxSide);
std::uint64_t countBmpPixels(std::string_view bytes, const std::string& name, int maxSide);
std::uint64_t countTgaPixels(std::string_view bytes, const std::string& name, int maxSide);

// Each side is from 1 to 16,384. JPEG has no alpha, and `quality` is from 1 to 100.
std::string encodeBmp(const Pixels& pixels);
std::string encodeTga(const Pixels& pixels);
std::string encodeJpeg(const Pixels& pixels, int quality);

}  // namespace corsac::formats
