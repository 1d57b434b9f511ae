#include "formats/block_alpha.hpp"

#include <algorithm>
#include <bit>

namespace corsac::formats {

namespace {

// Bits count from the lowest of the first byte.
unsigned blockBits(const std::uint8_t* block, unsigned first, unsigned count) {
    unsigned value = 0;
    for (unsigned bit = first + count; bit-- > first;) value = value << 1 | (block[bit / 8] >> bit % 8 & 1U);
    return value;
}

bool isOpaqueBc1(const std::uint8_t* block) {
    if ((block[1] << 8 | block[0]) > (block[3] << 8 | block[2])) return true;
    return std::none_of(block + 4, block + 8, [](unsigned four) { return four & four >> 1 & 0x55; });
}

bool isOpaqueBc3(const std::uint8_t* block) {
    const int first = block[0], second = block[1], steps = first > second ? 7 : 5;
    for (unsigned texel = 0; texel < 16; ++texel) {
        const int index = int(blockBits(block, 16 + 3 * texel, 3)),
                  towards = index == 1 ? steps : std::max(index - 1, 0);
        const int alpha = towards > steps            ? 255
                          : steps == 5 && index == 6 ? 0
                                                     : first + (second - first) * towards / steps;
        if (alpha < 254) return false;
    }
    return true;
}

// By its endpoints. Modes 4 and 5 may keep alpha in the place of a colour.
bool isOpaqueBc7(const std::uint8_t* block) {
    const auto areFull = [&](unsigned first, unsigned count) {
        return blockBits(block, first, count) == (1U << count) - 1;
    };
    switch (std::countr_zero(block[0])) {
    case 4: {
        const unsigned rotation = blockBits(block, 5, 2);
        return rotation ? areFull(8 + 10 * (rotation - 1), 10) : areFull(38, 12);
    }
    case 5: {
        const unsigned rotation = blockBits(block, 6, 2);
        return rotation ? areFull(8 + 14 * (rotation - 1), 14) : areFull(51, 7) && areFull(59, 7);
    }
    case 6: return areFull(49, 14);
    case 7: return areFull(74, 20);
    default: return block[0] != 0;
    }
}

}  // namespace

bool areOpaqueBlocks(Codec codec, std::span<const std::uint8_t> blocks) {
    const auto isOpaque = [&](const std::uint8_t* block) {
        switch (codec) {
        case Codec::Bc1: return isOpaqueBc1(block);
        case Codec::Bc2: return std::count(block, block + 8, 255) == 8;
        case Codec::Bc3: return isOpaqueBc3(block);
        case Codec::Bc7: return isOpaqueBc7(block);
        default: return true;
        }
    };
    const std::size_t blockBytes = TexelFormat(codec).bytesOf(1, 1);
    for (std::size_t at = 0; at < blocks.size(); at += blockBytes)
        if (!isOpaque(&blocks[at])) return false;
    return true;
}

}  // namespace corsac::formats
