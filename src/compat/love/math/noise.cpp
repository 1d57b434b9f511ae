#include "love/math/noise.hpp"

#include <array>
#include <bit>
#include <cstdint>

namespace corsac::love {

namespace {

// From Ken Perlin's "Improving Noise", 2002.
constexpr std::array<std::uint8_t, 256> perlinOrder{
    151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,  103, 30,  69,  142,
    8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,  0,   26,  197, 62,  94,  252, 219, 203,
    117, 35,  11,  32,  57,  177, 33,  88,  237, 149, 56,  87,  174, 20,  125, 136, 171, 168, 68,  175, 74,  165,
    71,  134, 139, 48,  27,  166, 77,  146, 158, 231, 83,  111, 229, 122, 60,  211, 133, 230, 220, 105, 92,  41,
    55,  46,  245, 40,  244, 102, 143, 54,  65,  25,  63,  161, 1,   216, 80,  73,  209, 76,  132, 187, 208, 89,
    18,  169, 200, 196, 135, 130, 116, 188, 159, 86,  164, 100, 109, 198, 173, 186, 3,   64,  52,  217, 226, 250,
    124, 123, 5,   202, 38,  147, 118, 126, 255, 82,  85,  212, 207, 206, 59,  227, 47,  16,  58,  17,  182, 189,
    28,  42,  223, 183, 170, 213, 119, 248, 152, 2,   44,  154, 163, 70,  221, 153, 101, 155, 167, 43,  172, 9,
    129, 22,  39,  253, 19,  98,  108, 110, 79,  113, 224, 232, 178, 185, 112, 104, 218, 246, 97,  228, 251, 34,
    242, 193, 238, 210, 144, 12,  191, 179, 162, 241, 81,  51,  145, 235, 249, 14,  239, 107, 49,  192, 214, 31,
    181, 199, 106, 157, 184, 84,  204, 176, 115, 121, 50,  45,  127, 4,   150, 254, 138, 236, 205, 93,  222, 114,
    67,  29,  24,  72,  243, 141, 128, 195, 78,  66,  215, 61,  156, 180};

std::uint32_t shuffled(std::uint32_t index) { return perlinOrder[index & 255]; }

// A whole number that is not positive belongs to the cell before it.
std::int32_t noiseCell(float x) {
    if (!(x > -0x1p31F && x < 0x1p31F)) return x > 0 ? INT32_MIN : INT32_MAX;
    return static_cast<std::int32_t>(x) - (x > 0 ? 0 : 1);
}

// Negated if that bit of the hash is set. A branch here would be mispredicted half of the time.
float signedBy(std::uint32_t hash, int bit, float value) {
    return std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) ^ (hash >> bit << 31));
}

float slopeAt(std::uint32_t hash, const std::array<float, 3>& at) {
    constexpr std::array<std::uint8_t, 16> second{1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 0, 2, 0, 2};
    return signedBy(hash, 0, at[hash >> 3 & 1]) + signedBy(hash, 1, at[second[hash & 15]]);
}

float slopeAt(std::uint32_t hash, const std::array<float, 4>& at) {
    const std::uint32_t group = hash >> 3 & 3;
    return signedBy(hash, 0, at[group == 3 ? 1 : 0]) + signedBy(hash, 1, at[group < 2 ? 1 : 2]) +
           signedBy(hash, 2, at[group == 0 ? 2 : 3]);
}

template <std::size_t Count>
float perlinNoise(const std::array<float, Count>& point) {
    constexpr std::size_t corners = std::size_t{1} << Count;
    std::array<float, Count> offset;
    // Bit 0 of a corner's index is its side on the last axis, which is hashed first and blended first.
    std::array<std::uint32_t, corners> hashes{};
#pragma GCC unroll 4
    for (std::size_t bit = 0; bit < Count; ++bit) {
        const std::size_t axis = Count - 1 - bit, half = std::size_t{1} << bit;
        const std::int32_t cell = noiseCell(point[axis]);
        offset[axis] = point[axis] - static_cast<float>(cell);
#pragma GCC unroll 8
        for (std::size_t corner = 0; corner < half; ++corner) {
            hashes[half + corner] = shuffled(hashes[corner] + cell + 1);
            hashes[corner] = shuffled(hashes[corner] + cell);
        }
    }
    std::array<float, corners> values;
#pragma GCC unroll 16
    for (std::size_t corner = 0; corner < corners; ++corner) {
        std::array<float, Count> at;
#pragma GCC unroll 4
        for (std::size_t axis = 0; axis < Count; ++axis)
            at[axis] = (corner >> (Count - 1 - axis) & 1) != 0 ? offset[axis] - 1 : offset[axis];
        values[corner] = slopeAt(hashes[corner], at);
    }
#pragma GCC unroll 4
    for (std::size_t bit = 0; bit < Count; ++bit) {
        const float t = offset[Count - 1 - bit], fade = t * t * t * (t * (t * 6 - 15) + 10);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < corners >> (bit + 1); ++i)
            values[i] = values[2 * i] + fade * (values[2 * i + 1] - values[2 * i]);
    }
    return values[0];
}

float fourthPower(float x) { return x * x * (x * x); }

float fromZeroToOne(float x) { return x * 0.5F + 0.5F; }

}  // namespace

float noise(float x) {
    const std::int32_t cell = noiseCell(x);
    const auto share = [&](std::uint32_t side, float at) {
        const std::uint32_t hash = shuffled(cell + side);
        return fourthPower(1 - at * at) * (signedBy(hash, 3, static_cast<float>(1 + (hash & 7))) * at);
    };
    const float offset = x - static_cast<float>(cell);
    return fromZeroToOne(0.395F * (share(0, offset) + share(1, offset - 1)));
}

float noise(float x, float y) {
    constexpr double skew = 0.366025403, unskew = 0.211324865;
    const auto lean = static_cast<float>((x + y) * skew);
    const std::int32_t column = noiseCell(x + lean), row = noiseCell(y + lean);
    const auto back = static_cast<float>(static_cast<float>(static_cast<std::int32_t>(0U + column + row)) * unskew);
    const float dx = x - (static_cast<float>(column) - back), dy = y - (static_cast<float>(row) - back);
    const auto share = [&](std::uint32_t right, std::uint32_t down) {
        const double shift = (right + down) * unskew;
        const std::array<float, 2> at{static_cast<float>(dx - static_cast<float>(right) + shift),
                                      static_cast<float>(dy - static_cast<float>(down) + shift)};
        const float reach = 0.5F - at[0] * at[0] - at[1] * at[1];
        const std::uint32_t hash = shuffled(column + right + shuffled(row + down)), first = hash >> 2 & 1;
        return reach < 0 ? 0
                         : fourthPower(reach) * (signedBy(hash, 0, at[first]) + signedBy(hash, 1, 2 * at[1 - first]));
    };
    const std::uint32_t isWide = dx > dy ? 1 : 0;
    return fromZeroToOne(45.23F * (share(0, 0) + share(isWide, 1 - isWide) + share(1, 1)));
}

float noise(float x, float y, float z) { return fromZeroToOne(0.936F * perlinNoise<3>({x, y, z})); }

float noise(float x, float y, float z, float w) { return fromZeroToOne(0.87F * perlinNoise<4>({x, y, z, w})); }

}  // namespace corsac::love
