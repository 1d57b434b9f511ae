#pragma once

#include "formats/texels.hpp"

namespace corsac::formats {

// Whether blocks of BC1 to BC7 leave no texel translucent. An alpha of 254 counts as opaque, since some modes of BC7
// can come no nearer.
bool areOpaqueBlocks(Codec codec, std::span<const std::uint8_t> blocks);

}  // namespace corsac::formats
