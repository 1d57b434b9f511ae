#include "formats/rasters.hpp"

#include "base/fail.hpp"
#include "base/packing.hpp"
#include "formats/channel_masks.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace corsac::formats {

namespace {

using Texel = std::array<std::uint8_t, 4>;

// Of a little-endian number that is known to be there.
std::uint32_t numberAt(std::string_view bytes, std::size_t at, int size) {
    std::uint32_t number = 0;
    while (size-- > 0) number = number << 8 | static_cast<unsigned char>(bytes[at + size]);
    return number;
}

Texel fromBgr(const char* bytes, bool hasAlpha) {
    const auto byte = [&](int i) { return static_cast<std::uint8_t>(bytes[i]); };
    return {byte(2), byte(1), byte(0), hasAlpha ? byte(3) : std::uint8_t{255}};
}

// What the two formats share: a size that has been checked, and rows that may run upwards.
class Raster {
public:
    std::uint64_t count() const { return static_cast<std::uint64_t>(width_) * height_; }

protected:
    Raster(std::string_view bytes, const std::string& name, const char* format)
        : bytes_(bytes), name_(name), format_(format) {}

    void need(bool holds, const char* cause = "cut short") const {
        if (!holds) fail("{}: the {} is {}; copy or export it again", name_, format_, cause);
    }

    std::string_view part(std::uint64_t at, std::uint64_t size) const {
        need(at <= bytes_.size() && size <= bytes_.size() - at);
        return bytes_.substr(at, size);
    }

    std::uint32_t field(std::size_t at, int size) const { return numberAt(part(at, size), 0, size); }

    void setSize(std::int64_t width, std::int64_t height, int maxSide) {
        need(width > 0 && height > 0, "damaged (it has no size)");
        checkImageSize(width, height, name_, maxSide);
        width_ = static_cast<int>(width);
        height_ = static_cast<int>(height);
    }

    Pixels blank() const { return {width_, height_, std::vector<std::uint8_t>(4 * count())}; }

    std::uint8_t* rowOf(Pixels& pixels, int y) const {
        return pixels.rgba.data() + std::size_t{4} * width_ * (isTopDown_ ? y : height_ - 1 - y);
    }

    Texel fromPalette(std::size_t index) const {
        need(index < palette_.size(), "damaged (a colour is not in its palette)");
        return palette_[index];
    }

    // Many programs write 0 in a fourth byte that they do not use.
    static void ignoreUnusedAlpha(Pixels& pixels) {
        for (std::size_t i = 3; i < pixels.rgba.size(); i += 4)
            if (pixels.rgba[i] != 0) return;
        for (std::size_t i = 3; i < pixels.rgba.size(); i += 4) pixels.rgba[i] = 255;
    }

    std::string_view bytes_;
    int width_ = 0, height_ = 0;
    bool isTopDown_ = false;
    std::vector<Texel> palette_;

private:
    const std::string& name_;
    const char* format_;
};

class BmpFile : public Raster {
public:
    BmpFile(std::string_view bytes, const std::string& name, int maxSide) : Raster(bytes, name, "BMP") {
        const std::uint32_t headerBytes = field(14, 4);
        const bool isOld = headerBytes == 12;
        need(isOld || headerBytes >= 40, "of a kind that is not supported");
        const std::int64_t height = isOld ? field(20, 2) : std::int64_t{static_cast<std::int32_t>(field(22, 4))};
        setSize(static_cast<std::int32_t>(field(18, isOld ? 2 : 4)), std::abs(height), maxSide);
        isTopDown_ = height < 0;
        start_ = field(10, 4);
        bits_ = field(isOld ? 24 : 28, 2);
        method_ = isOld ? plain : field(30, 4);
        const bool hasMasks = (method_ == threeMasks || method_ == fourMasks) && (bits_ == 16 || bits_ == 32);
        isRuns_ = (method_ == runs8 && bits_ == 8) || (method_ == runs4 && bits_ == 4);
        need(hasMasks || isRuns_ || (method_ == plain && (bits_ == 24 || (std::has_single_bit(bits_) && bits_ <= 32))),
             "of a kind that is not supported");
        masks_ = bits_ == 16 ? ChannelMasks::fiveBits : ChannelMasks::eightBits;
        for (int i = 0; hasMasks && i < 4; ++i)
            masks_[i] = i < 3 || headerBytes >= 56 || method_ == fourMasks ? field(54 + 4 * i, 4) : 0;
        const std::size_t entry = isOld ? 3 : 4;
        for (std::uint64_t at = std::uint64_t{14} + headerBytes;
             bits_ <= 8 && at + entry <= start_ && palette_.size() < 256; at += entry)
            palette_.push_back(fromBgr(part(at, entry).data(), false));
        // A run has two bytes and up to 255 pixels. The rest of a picture may be skipped, within reason.
        if (isRuns_)
            need(count() <= (1 << 20) + 256 * bytes.size());
        else
            part(start_, stride() * (height_ - 1) + rowBytes());
    }

    Pixels decode() const {
        Pixels pixels = blank();
        if (isRuns_) return decodeRuns(std::move(pixels));
        const ChannelMasks channels(masks_);
        const bool isBytes = bits_ >= 24 && masks_ == ChannelMasks::eightBits;
        for (int y = 0; y < height_; ++y) {
            const std::string_view row = part(start_ + stride() * y, rowBytes());
            std::uint8_t* out = rowOf(pixels, y);
            const auto each = [&](auto texelAt) {
                for (std::size_t x = 0, end = width_; x < end; ++x) std::memcpy(out + 4 * x, texelAt(x).data(), 4);
            };
            const int size = static_cast<int>(bits_ / 8);
            if (isBytes)
                each([&](std::size_t x) { return fromBgr(row.data() + size * x, size == 4); });
            else if (bits_ > 8)
                each([&](std::size_t x) { return channels(numberAt(row, size * x, size)); });
            else
                each([&](std::size_t x) { return fromPalette(indexIn(row, x)); });
        }
        if (method_ == plain && bits_ == 32) ignoreUnusedAlpha(pixels);
        return pixels;
    }

private:
    static constexpr std::uint32_t plain = 0, runs8 = 1, runs4 = 2, threeMasks = 3, fourMasks = 6;

    std::uint64_t rowBytes() const { return (std::uint64_t{bits_} * width_ + 7) / 8; }
    std::uint64_t stride() const { return (rowBytes() + 3) / 4 * 4; }

    std::size_t indexIn(std::string_view row, std::size_t x) const {
        return static_cast<unsigned char>(row[x * bits_ / 8]) >> (8 - bits_ - x * bits_ % 8) & ((1 << bits_) - 1);
    }

    // Pixels that it skips stay transparent.
    Pixels decodeRuns(Pixels pixels) const {
        std::int64_t x = 0, y = 0;
        const auto put = [&](std::size_t index) {
            if (x < width_) std::memcpy(rowOf(pixels, static_cast<int>(y)) + 4 * x, fromPalette(index).data(), 4);
            ++x;
        };
        for (std::size_t at = start_; y < height_;) {
            const std::uint32_t length = field(at, 1), code = field(at + 1, 1);
            at += 2;
            if (length > 0) {
                for (std::size_t i = 0; i < length; ++i) put(indexIn(bytes_.substr(at - 1), i % (8 / bits_)));
            } else if (code <= 1) {  // the end of a row, or of the picture
                x = 0;
                y = code == 0 ? y + 1 : height_;
            } else if (code == 2) {
                x += field(at, 1);
                y += field(at + 1, 1);
                at += 2;
            } else {
                const std::string_view literal = part(at, (std::uint64_t{code} * bits_ + 15) / 16 * 2);
                for (std::size_t i = 0; i < code; ++i) put(indexIn(literal, i));
                at += literal.size();
            }
        }
        return pixels;
    }

    std::uint32_t start_ = 0, bits_ = 0, method_ = plain;
    bool isRuns_ = false;
    ChannelMasks::Masks masks_{};
};

constexpr std::size_t tgaHeaderBytes = 18;

bool isTgaColor(std::uint32_t bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }

class TgaFile : public Raster {
public:
    static constexpr std::uint32_t mapped = 1, color = 2, grey = 3, runs = 8;

    TgaFile(std::string_view bytes, const std::string& name, int maxSide) : Raster(bytes, name, "TGA") {
        need(isTga(bytes), "damaged (its header makes no sense)");
        setSize(field(12, 2), field(14, 2), maxSide);
        type_ = field(2, 1);
        size_ = (field(16, 1) + 7) / 8;
        flags_ = field(17, 1);
        isTopDown_ = (flags_ & 0x20) != 0;
        start_ = tgaHeaderBytes + field(0, 1);
        if (field(1, 1) != 0) {
            const std::size_t entry = (field(7, 1) + 7) / 8;
            palette_.resize(field(3, 2));
            for (std::uint32_t left = field(5, 2); left > 0; --left, start_ += entry)
                palette_.push_back(colorOf(part(start_, entry)));
        }
        part(start_, (type_ & runs) != 0 ? count() / 128 : count() * size_);
    }

    Pixels decode() const {
        Pixels pixels = blank();
        const bool isMirrored = (flags_ & 0x10) != 0;
        std::size_t at = start_;
        std::uint64_t left = (type_ & runs) != 0 ? 0 : count();  // of the packet, which may go on into the next row
        bool repeats = false;
        Texel texel{};
        for (int y = 0; y < height_; ++y) {
            std::uint8_t* out = rowOf(pixels, y);
            for (int x = 0; x < width_; ++x, --left) {
                const bool starts = left == 0;
                if (starts) {
                    const std::uint32_t packet = field(at++, 1);
                    repeats = packet >= 128;
                    left = packet % 128 + 1;
                }
                if (starts || !repeats) texel = texelOf(part(std::exchange(at, at + size_), size_));
                std::memcpy(out + std::size_t{4} * (isMirrored ? width_ - 1 - x : x), texel.data(), 4);
            }
        }
        if (alphaBits() == 0) ignoreUnusedAlpha(pixels);
        return pixels;
    }

private:
    std::uint32_t alphaBits() const { return flags_ & 15; }

    Texel colorOf(std::string_view bytes) const {
        if (bytes.size() > 2) return fromBgr(bytes.data(), bytes.size() == 4);
        static const ChannelMasks channels(ChannelMasks::fiveBits);
        Texel texel = channels(numberAt(bytes, 0, 2));
        if (alphaBits() == 1 && (bytes[1] & 0x80) == 0) texel[3] = 0;
        return texel;
    }

    Texel texelOf(std::string_view bytes) const {
        if (type_ % runs == color) return colorOf(bytes);
        if (type_ % runs == mapped) return fromPalette(numberAt(bytes, 0, static_cast<int>(size_)));
        const auto level = static_cast<std::uint8_t>(bytes[0]);
        return {level, level, level, static_cast<std::uint8_t>(size_ == 2 ? bytes[1] : 255)};
    }

    std::size_t start_ = 0, size_ = 0;
    std::uint32_t type_ = 0, flags_ = 0;
};

// Appends the rows from the bottom up, which every reader takes.
std::string withBgra(Packer header, const Pixels& pixels) {
    std::string file = std::move(header.bytes);
    const std::size_t row = std::size_t{4} * pixels.width, start = file.size();
    file.resize(start + row * pixels.height);
    auto* out = reinterpret_cast<std::uint8_t*>(file.data() + start);
    for (int y = pixels.height - 1; y >= 0; --y)
        for (const std::uint8_t* in = pixels.rgba.data() + row * y, *end = in + row; in != end; in += 4, out += 4)
            std::memcpy(out, Texel{in[2], in[1], in[0], in[3]}.data(), 4);
    return file;
}

}  // namespace

bool isBmp(std::string_view bytes) { return bytes.starts_with("BM"); }

bool isTga(std::string_view bytes) {
    if (bytes.size() < tgaHeaderBytes) return false;
    const auto byte = [&](std::size_t at) { return numberAt(bytes, at, 1); };
    const std::uint32_t hasPalette = byte(1), type = byte(2) & ~TgaFile::runs, bits = byte(16);
    if (hasPalette > 1 || (hasPalette == 1 && !isTgaColor(byte(7))) || byte(17) >= 0x40) return false;
    if (type == TgaFile::color) return isTgaColor(bits);
    return (type == TgaFile::grey || (type == TgaFile::mapped && hasPalette == 1)) && (bits == 8 || bits == 16);
}

Pixels decodeBmp(std::string_view bytes, const std::string& name, int maxSide) {
    return BmpFile(bytes, name, maxSide).decode();
}

Pixels decodeTga(std::string_view bytes, const std::string& name, int maxSide) {
    return TgaFile(bytes, name, maxSide).decode();
}

std::uint64_t countBmpPixels(std::string_view bytes, const std::string& name, int maxSide) {
    return BmpFile(bytes, name, maxSide).count();
}

std::uint64_t countTgaPixels(std::string_view bytes, const std::string& name, int maxSide) {
    return TgaFile(bytes, name, maxSide).count();
}

// With the fourth version of the header, which is the first to have alpha.
std::string encodeBmp(const Pixels& pixels) {
    constexpr std::int64_t headerBytes = 108, start = 14 + headerBytes, onePlaneOf32Bits = 0x200001, withMasks = 3,
                           dotsPerMetre = 2835, srgb = 0x73524742;
    const std::int64_t size = std::int64_t{4} * pixels.width * pixels.height;
    Packer header{"BM"};
    for (const std::int64_t number :
         std::initializer_list<std::int64_t>{start + size, 0, start, headerBytes, pixels.width, pixels.height,
                                             onePlaneOf32Bits, withMasks, size, dotsPerMetre, dotsPerMetre, 0, 0})
        header.addFixed(number, 4);
    for (const std::uint32_t mask : ChannelMasks::eightBits) header.addFixed(mask, 4);
    header.addFixed(srgb, 4);
    header.bytes.resize(start);
    return withBgra(std::move(header), pixels);
}

std::string encodeTga(const Pixels& pixels) {
    Packer header{std::string(12, '\0')};
    header.bytes[2] = TgaFile::color;
    header.addFixed(pixels.width, 2);
    header.addFixed(pixels.height, 2);
    header.bytes.append({32, 8});  // the bits of a pixel, and of its alpha
    return withBgra(std::move(header), pixels);
}

}  // namespace corsac::formats
