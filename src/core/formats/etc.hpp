#pragma once

// ETC1, ETC2 and EAC, which few desktop GPUs read.

#include "formats/texels.hpp"

namespace corsac::formats {

inline bool isEtc(Codec codec) { return codec >= Codec::Etc1 && codec <= Codec::EacRgSigned; }

// What those blocks are decoded to.
PixelFormat pixelsOfEtc(Codec codec);
// `blocks` and `pixels` each hold one picture of that size.
void decodeEtc(Codec codec, const std::uint8_t* blocks, int width, int height, std::uint8_t* pixels);
// Every layer and level.
Texels decodeEtc(const Texels& texels);

}  // namespace corsac::formats
