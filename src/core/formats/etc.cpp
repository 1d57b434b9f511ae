// It follows the Khronos Data Format Specification, which numbers a block's bits as one big-endian number.

#include "formats/etc.hpp"

#include <algorithm>

namespace corsac::formats {

namespace {

using EtcColor = std::array<int, 3>;
// Column after column.
using EtcTexels = std::array<Channels, 16>;

class EtcBlock {
public:
    explicit EtcBlock(const std::uint8_t* bytes) {
        for (int i = 0; i < 8; ++i) bits_ = bits_ << 8 | bytes[i];
    }

    // With `punches`, the bit that chooses the differential mode says instead that the block is opaque.
    void colors(bool punches, EtcTexels& texels) const {
        const bool holes = punches && !at(33, 33);
        EtcColor first{}, second{};
        for (int i = 0; i < 3; ++i) {
            const int top = 63 - 8 * i, base = at(top, top - 4), moved = base + (at(top - 5, top - 7) ^ 4) - 4;
            if (!punches && !at(33, 33)) {
                first[i] = 17 * at(top, top - 3), second[i] = 17 * at(top - 4, top - 7);
            } else if (moved >= 0 && moved < 32) {
                first[i] = widened(base, 5), second[i] = widened(moved, 5);
            } else {
                return i == 2 ? plane(texels) : palette(i == 0 ? modeT() : modeH(), holes, texels);
            }
        }
        constexpr std::array<std::array<int, 2>, 8> steps{
            {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}};
        for (int i = 0; i < 16; ++i) {
            const bool inSecond = (at(32, 32) ? i % 4 : i / 4) >= 2;
            const int index = indexOf(i);
            const int step = holes && index == 0 ? 0 : steps[inSecond ? at(36, 34) : at(39, 37)][index & 1];
            texels[i] = holes && index == 2 ? Channels{} : shaded(inSecond ? second : first, index & 2 ? -step : step);
        }
    }

    // Of EAC. Alpha has 8 bits, and the other channels 11.
    void channel(std::size_t channel, bool isSigned, EtcTexels& texels) const {
        // clang-format off
        constexpr std::array<std::array<int, 4>, 16> steps{{
            {2, 5, 8, 14}, {2, 6, 9, 12}, {1, 4, 7, 12}, {1, 3, 5, 12}, {2, 5, 7, 11}, {2, 6, 8, 10}, {3, 6, 7, 10},
            {2, 4, 7, 10}, {1, 5, 7, 9}, {1, 4, 7, 9}, {1, 3, 7, 9}, {1, 4, 6, 9}, {2, 3, 6, 9}, {0, 1, 2, 9},
            {3, 5, 7, 8}, {2, 4, 6, 8}}};
        // clang-format on
        const int base = isSigned ? std::max((at(63, 56) ^ 128) - 128, -127) : at(63, 56), scale = at(55, 52);
        for (int i = 0; i < 16; ++i) {
            const int index = at(47 - 3 * i, 45 - 3 * i), size = steps[at(51, 48)][index & 3];
            const int step = index & 4 ? size : -size - 1, fine = 8 * base + step * std::max(8 * scale, 1);
            texels[i][channel] = channel == 3 ? float(base + step * scale) / 255
                                 : isSigned   ? float(std::clamp(fine, -1023, 1023)) / 1023
                                              : float(fine + 4) / 2047;
        }
    }

private:
    int at(int high, int low) const { return int(bits_ >> low & ((1U << (high - low + 1)) - 1)); }
    int indexOf(int texel) const { return at(16 + texel, 16 + texel) << 1 | at(texel, texel); }
    static int widened(int value, int bits) { return value << (8 - bits) | value >> (2 * bits - 8); }
    static EtcColor fromNibbles(int red, int green, int blue) { return {17 * red, 17 * green, 17 * blue}; }
    static int distanceOf(int index) { return std::array{3, 6, 11, 16, 23, 32, 41, 64}[index]; }
    // writePixel clamps it.
    static Channels shaded(const EtcColor& color, int by) {
        return {float(color[0] + by) / 255, float(color[1] + by) / 255, float(color[2] + by) / 255, 1};
    }

    std::array<Channels, 4> modeT() const {
        const EtcColor first = fromNibbles(at(60, 59) << 2 | at(57, 56), at(55, 52), at(51, 48)),
                       second = fromNibbles(at(47, 44), at(43, 40), at(39, 36));
        const int distance = distanceOf(at(35, 34) << 1 | at(32, 32));
        return {shaded(first, 0), shaded(second, distance), shaded(second, 0), shaded(second, -distance)};
    }
    std::array<Channels, 4> modeH() const {
        const EtcColor first = fromNibbles(at(62, 59), at(58, 56) << 1 | at(52, 52), at(51, 51) << 3 | at(49, 47)),
                       second = fromNibbles(at(46, 43), at(42, 39), at(38, 35));
        const int distance = distanceOf(at(34, 34) << 2 | at(32, 32) << 1 | int(first >= second));
        return {shaded(first, distance), shaded(first, -distance), shaded(second, distance), shaded(second, -distance)};
    }
    void palette(const std::array<Channels, 4>& colors, bool holes, EtcTexels& texels) const {
        for (int i = 0; i < 16; ++i) texels[i] = holes && indexOf(i) == 2 ? Channels{} : colors[indexOf(i)];
    }
    void plane(EtcTexels& texels) const {
        const auto colorOf = [](int red, int green, int blue) {
            return EtcColor{widened(red, 6), widened(green, 7), widened(blue, 6)};
        };
        const EtcColor origin =
            colorOf(at(62, 57), at(56, 56) << 6 | at(54, 49), at(48, 48) << 5 | at(44, 43) << 3 | at(41, 39));
        const EtcColor right = colorOf(at(38, 34) << 1 | at(32, 32), at(31, 25), at(24, 19));
        const EtcColor below = colorOf(at(18, 13), at(12, 6), at(5, 0));
        for (int i = 0; i < 16; ++i) {
            EtcColor color{};
            for (int c = 0; c < 3; ++c)
                color[c] = (i / 4 * (right[c] - origin[c]) + i % 4 * (below[c] - origin[c]) + 4 * origin[c] + 2) >> 2;
            texels[i] = shaded(color, 0);
        }
    }

    std::uint64_t bits_ = 0;
};

EtcTexels decodeEtcBlock(Codec codec, const std::uint8_t* bytes) {
    EtcTexels texels{};
    if (codec < Codec::EacR) {
        EtcBlock(bytes + (codec == Codec::Etc2Rgba ? 8 : 0)).colors(codec == Codec::Etc2Rgba1, texels);
        if (codec == Codec::Etc2Rgba) EtcBlock(bytes).channel(3, false, texels);
        return texels;
    }
    const bool isSigned = codec == Codec::EacRSigned || codec == Codec::EacRgSigned;
    EtcBlock(bytes).channel(0, isSigned, texels);
    if (codec >= Codec::EacRg) EtcBlock(bytes + 8).channel(1, isSigned, texels);
    return texels;
}

}  // namespace

PixelFormat pixelsOfEtc(Codec codec) {
    constexpr std::array eac{PixelFormat::R16, PixelFormat::R16f, PixelFormat::Rg16, PixelFormat::Rg16f};
    return codec < Codec::EacR ? PixelFormat::Rgba8 : eac.at(std::size_t(codec) - std::size_t(Codec::EacR));
}

void decodeEtc(Codec codec, const std::uint8_t* blocks, int width, int height, std::uint8_t* pixels) {
    const PixelLayout& layout = layoutOf(pixelsOfEtc(codec));
    const std::uint64_t blockBytes = TexelFormat(codec).bytesOf(1, 1);
    for (int top = 0; top < height; top += 4)
        for (int left = 0; left < width; left += 4, blocks += blockBytes) {
            const EtcTexels texels = decodeEtcBlock(codec, blocks);
            for (int i = 0; i < 16; ++i)
                if (const int x = left + i / 4, y = top + i % 4; x < width && y < height)
                    writePixel(layout, pixels + (std::size_t(y) * width + x) * layout.bytes, texels[i]);
        }
}

Texels decodeEtc(const Texels& texels) {
    const auto& [format, width, height, bytes, kind, layers, levels, srgb, premultiplied] = texels;
    Texels pixels{pixelsOfEtc(format.codec), width, height, {}, kind, layers, levels, srgb, premultiplied};
    pixels.bytes.resize(pixels.offsetOf(levels));
    for (int level = 0; level < levels; ++level)
        for (int layer = 0; layer < texels.layersAt(level); ++layer)
            decodeEtc(format.codec, &bytes[texels.offsetOf(level, layer)], texels.widthAt(level),
                      texels.heightAt(level), &pixels.bytes[pixels.offsetOf(level, layer)]);
    return pixels;
}

}  // namespace corsac::formats
