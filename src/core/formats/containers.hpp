#pragma once

// The files that hold textures as a GPU does: DDS, KTX, KTX 2, PKM, PVR and ASTC.

#include "formats/texels.hpp"

namespace corsac::formats {

bool isContainer(std::string_view bytes);
// Blocks stay compressed. Pixels in an order that PixelFormat lacks, such as BGR, become Rgba8.
Texels parseContainer(std::string_view bytes, const std::string& name, int maxSide);

}  // namespace corsac::formats
