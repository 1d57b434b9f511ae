#include "formats/exr.hpp"

#include "formats/texel_reader.hpp"

#include <algorithm>
#include <utility>

namespace corsac::formats {

namespace {

class ExrReader : TexelReader {
public:
    ExrReader(std::string_view bytes, const std::string& name, int maxSide)
        : TexelReader(bytes, name, "OpenEXR", maxSide) {}

    Texels read() {
        constexpr std::uint64_t tiledDeepOrInParts = 0x1a00;
        if (numberAt(4) & tiledDeepOrInParts) unsupported("tiles, deep data or several parts", "save it as scan lines");
        readHeader();
        if (packing_ > Zip) unsupported("a compression other than ZIP and RLE", "save it with ZIP");
        if (std::ranges::none_of(planes_, &Plane::channels)) unsupported("no R, G, B or Y channel", "save it as RGBA");
        const bool halves = std::ranges::all_of(planes_, [](const Plane& p) { return !p.channels || p.bytes == 2; });
        texels_.format = halves ? PixelFormat::Rgba16f : PixelFormat::Rgba32f;
        texels_.premultiplied = true;
        check(texels_);
        for (const Plane& plane : planes_) lineBytes_ += std::uint64_t(plane.bytes) * texels_.width;
        constexpr std::uint64_t bestDeflate = 1032;
        bytesAt(0, lineBytes_ * texels_.height / (packing_ == None ? 1 : bestDeflate));
        if (lineBytes_ * texels_.height > maxTexelBytes) unsupported("over 1 GiB of channels", "save only its colours");
        texels_.bytes.resize(texels_.offsetOf(1));
        const int lines = packing_ == Zip ? 16 : 1;
        for (int y = 0; y < texels_.height; y += lines, at_ += 8)
            readChunk(numberAt(at_, 8), y, std::min(lines, texels_.height - y));
        return std::move(texels_);
    }

private:
    enum Packing : std::uint8_t { None, Rle, ZipLines, Zip };

    struct Plane {
        int bytes = 0;
        unsigned channels = 0;  // a bit for each of red, green, blue and alpha that it gives
    };

    std::string_view takeWord() {
        const std::uint64_t start = at_;
        while (numberAt(at_, 1) != 0) ++at_;
        return bytesAt(start, at_++ - start);
    }

    void readHeader() {
        for (std::string_view attribute; !(attribute = takeWord()).empty();) {
            takeWord();
            const std::uint64_t end = at_ + 4 + numberAt(at_);
            at_ += 4;
            if (attribute == "channels") readPlanes();
            if (attribute == "compression") packing_ = Packing(numberAt(at_, 1));
            if (attribute == "dataWindow") {
                const auto edge = [&](std::uint64_t index) {
                    return std::int64_t{std::int32_t(numberAt(at_ + 4 * index))};
                };
                const auto side = [](std::int64_t size) { return int(std::clamp<std::int64_t>(size + 1, 0, INT_MAX)); };
                top_ = edge(1), texels_.width = side(edge(2) - edge(0)), texels_.height = side(edge(3) - edge(1));
            }
            if (at_ > end) damaged("an attribute is longer than it says");
            at_ = end;
        }
    }

    void readPlanes() {
        constexpr std::size_t mostPlanes = 256;
        for (std::string_view channel; !(channel = takeWord()).empty(); at_ += 16) {
            if (planes_.size() == mostPlanes) unsupported("over 256 channels", "save only its colours");
            if (numberAt(at_ + 8) != 1 || numberAt(at_ + 12) != 1)
                unsupported("subsampled channels", "save it as RGBA");
            const std::uint64_t type = numberAt(at_);
            const std::size_t index = channel.size() == 1 ? std::string_view("RGBA").find(channel) : 4;
            const unsigned channels = type == 0 ? 0 : channel == "Y" ? 7 : index < 4 ? 1U << index : 0;
            planes_.push_back({type == 1 ? 2 : 4, channels});
        }
    }

    std::string expandRuns(std::string_view packed, std::size_t size) const {
        std::string bytes;
        while (packed.size() >= 2 && bytes.size() < size) {
            const int count = int(std::uint8_t(packed[0]) ^ 128U) - 128;
            if (count < 0)
                bytes += packed.substr(1, -count);
            else
                bytes.append(count + 1, packed[1]);
            packed.remove_prefix(std::min<std::size_t>(count < 0 ? 1 - count : 2, packed.size()));
        }
        if (bytes.size() != size) damaged("its runs do not fill a line");
        return bytes;
    }

    // Each byte is stored as its difference from the one before, and the even ones come before the odd ones.
    std::string unpack(std::string_view packed, std::size_t size) const {
        std::string sorted =
            packing_ == Rle ? expandRuns(packed, size) : decompress(packed, data::Compression::Zlib, size);
        for (std::size_t i = 1; i < size; ++i) sorted[i] = char(sorted[i - 1] + sorted[i] - 128);
        std::string bytes(size, '\0');
        for (std::size_t i = 0; i < size; ++i) bytes[i] = sorted[i / 2 + i % 2 * ((size + 1) / 2)];
        return bytes;
    }

    void readChunk(std::uint64_t at, int y, int lines) {
        if (std::int32_t(numberAt(at)) != top_ + y) damaged("its lines are not where its table says");
        const std::string_view packed = bytesAt(at + 8, numberAt(at + 4));
        const std::size_t size = lineBytes_ * lines;
        const std::string bytes = packed.size() == size ? std::string(packed) : unpack(packed, size);
        const auto* from = reinterpret_cast<const std::uint8_t*>(bytes.data());
        const PixelLayout& layout = layoutOf(texels_.format.pixels);
        std::uint8_t* to = &texels_.bytes[texels_.format.bytesOf(texels_.width, 1) * y];
        for (; lines > 0; --lines) {
            std::vector<Channels> line(texels_.width, Channels{0, 0, 0, 1});
            for (const Plane& plane : planes_) {
                const PixelLayout& number = layoutOf(plane.bytes == 2 ? PixelFormat::R16f : PixelFormat::R32f);
                for (Channels& pixel : line) {
                    for (std::size_t channel = 0; channel < 4; ++channel)
                        if (plane.channels >> channel & 1) pixel[channel] = readPixel(number, from)[0];
                    from += plane.bytes;
                }
            }
            for (const Channels& pixel : line) writePixel(layout, std::exchange(to, to + layout.bytes), pixel);
        }
    }

    std::uint64_t at_ = 8, lineBytes_ = 0;
    std::int64_t top_ = 0;
    Packing packing_ = None;
    std::vector<Plane> planes_;
    Texels texels_;
};

}  // namespace

Texels decodeExr(std::string_view bytes, const std::string& name, int maxSide) {
    return ExrReader(bytes, name, maxSide).read();
}

}  // namespace corsac::formats
