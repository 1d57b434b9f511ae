#include "formats/pixel_formats.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace corsac::formats {

namespace {

// Floats of 16, 11 and 10 bits all have five for the exponent. Only the first has a sign.
int fractionBitsOf(int bits) { return bits == 16 ? 10 : bits - 5; }

float fromSmallFloat(std::uint32_t value, int bits) {
    const int fractionBits = fractionBitsOf(bits);
    const std::uint32_t exponent = value >> fractionBits & 31, fraction = value & ((1U << fractionBits) - 1);
    const float size =
        exponent == 0
            ? float(fraction) / float(1U << (14 + fractionBits))
            : std::bit_cast<float>((exponent == 31 ? 255 : exponent + 112) << 23 | fraction << (23 - fractionBits));
    return value & 0x8000 ? -size : size;
}

std::uint32_t toSmallFloat(float value, int bits) {
    const int fractionBits = fractionBitsOf(bits);
    const std::uint32_t infinity = 31U << fractionBits, sign = value < 0 ? 0x8000 : 0;
    if (std::isnan(value)) return infinity | 1;
    if (sign && bits != 16) return 0;
    const float size = std::abs(value);
    if (size < 0x1p-14F) return sign | std::uint32_t(std::lround(size * float(1U << (14 + fractionBits))));
    const std::uint32_t rebased = std::bit_cast<std::uint32_t>(size) - (112U << 23);
    return sign | std::min((rebased + (1U << (22 - fractionBits))) >> (23 - fractionBits), infinity);
}

// Gives whether every pixel is opaque. Those that are not get their colours multiplied by `factor(alpha)`.
template <class Factor>
bool scaleByAlpha(PixelFormat format, std::span<std::uint8_t> pixels, const Factor& factor) {
    const PixelLayout& layout = layoutOf(format);
    bool opaque = true;
    for (std::size_t at = 0; layout.hasAlpha() && at < pixels.size(); at += layout.bytes) {
        const auto [r, g, b, a] = readPixel(layout, &pixels[at]);
        if (a >= 1) continue;
        opaque = false;
        if (const float by = factor(a); by != 1) writePixel(layout, &pixels[at], {r * by, g * by, b * by, a});
    }
    return opaque;
}

}  // namespace

const PixelLayout& layoutOf(PixelFormat format) {
    static constexpr std::array<PixelLayout, pixelFormatCount> layouts{{
        {"r8", 1, false, {8}},
        {"rg8", 2, false, {8, 8}, {0, 8}},
        {"rgba8", 4, false, {8, 8, 8, 8}, {0, 8, 16, 24}},
        {"r16", 2, false, {16}},
        {"rg16", 4, false, {16, 16}, {0, 16}},
        {"rgba16", 8, false, {16, 16, 16, 16}, {0, 16, 32, 48}},
        {"r16f", 2, true, {16}},
        {"rg16f", 4, true, {16, 16}, {0, 16}},
        {"rgba16f", 8, true, {16, 16, 16, 16}, {0, 16, 32, 48}},
        {"r32f", 4, true, {32}},
        {"rg32f", 8, true, {32, 32}},
        {"rgba32f", 16, true, {32, 32, 32, 32}},
        {"rgba4", 2, false, {4, 4, 4, 4}, {12, 8, 4, 0}},
        {"rgb5a1", 2, false, {5, 5, 5, 1}, {11, 6, 1, 0}},
        {"rgb565", 2, false, {5, 6, 5}, {11, 5, 0}},
        {"rgb10a2", 4, false, {10, 10, 10, 2}, {0, 10, 20, 30}},
        {"rg11b10f", 4, true, {11, 11, 10}, {0, 11, 22}},
    }};
    if (std::size_t(format) >= layouts.size())
        fail("there is no pixel format {}; pass one of PixelFormat", int(format));
    return layouts[std::size_t(format)];
}

Channels readPixel(const PixelLayout& layout, const std::uint8_t* pixel) {
    Channels channels{0, 0, 0, 1};
    if (layout.bits[0] == 32) {
        std::memcpy(channels.data(), pixel, layout.bytes);
        return channels;
    }
    std::uint64_t all = 0;
    std::memcpy(&all, pixel, layout.bytes);
    for (std::size_t i = 0; i < 4 && layout.bits[i]; ++i) {
        const std::uint32_t most = (1U << layout.bits[i]) - 1, value = std::uint32_t(all >> layout.shifts[i]) & most;
        channels[i] = layout.floats ? fromSmallFloat(value, layout.bits[i]) : float(value) / float(most);
    }
    return channels;
}

void writePixel(const PixelLayout& layout, std::uint8_t* pixel, const Channels& channels) {
    if (layout.bits[0] == 32) {
        std::memcpy(pixel, channels.data(), layout.bytes);
        return;
    }
    std::uint64_t all = 0;
    for (std::size_t i = 0; i < 4 && layout.bits[i]; ++i) {
        const float most = float((1U << layout.bits[i]) - 1), channel = channels[i];
        const std::uint64_t value = layout.floats ? toSmallFloat(channel, layout.bits[i])
                                    : channel > 0 ? std::lround(std::min(channel, 1.0F) * most)
                                                  : 0;
        all |= value << layout.shifts[i];
    }
    std::memcpy(pixel, &all, layout.bytes);
}

void convertPixels(PixelFormat fromFormat, const std::uint8_t* from, PixelFormat toFormat, std::uint8_t* to,
                   std::size_t count) {
    const PixelLayout &source = layoutOf(fromFormat), &target = layoutOf(toFormat);
    if (fromFormat == toFormat) {
        std::memmove(to, from, count * source.bytes);
        return;
    }
    for (; count > 0; --count, from += source.bytes, to += target.bytes)
        writePixel(target, to, readPixel(source, from));
}

bool multiplyByAlpha(PixelFormat format, std::span<std::uint8_t> pixels, bool multiplies) {
    return scaleByAlpha(format, pixels, [&](float alpha) { return multiplies ? alpha : 1; });
}

void divideByAlpha(PixelFormat format, std::span<std::uint8_t> pixels) {
    scaleByAlpha(format, pixels, [](float alpha) { return alpha > 0 ? 1 / alpha : 1; });
}

}  // namespace corsac::formats
