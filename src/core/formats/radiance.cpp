#include "formats/radiance.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

namespace corsac::formats {

namespace {

// One half of the line that gives the size, such as "-Y 512".
struct RadianceAxis {
    bool isY = false;
    bool isReversed = false;  // it runs from the right, or from the bottom
    std::int64_t size = 0;
};

std::optional<RadianceAxis> takeAxis(std::string_view& line) {
    const auto skipSpaces = [&] { line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size())); };
    skipSpaces();
    if (line.size() < 2 || (line[0] != '-' && line[0] != '+') || (line[1] != 'X' && line[1] != 'Y'))
        return std::nullopt;
    RadianceAxis axis{line[1] == 'Y', (line[0] == '+') == (line[1] == 'Y')};
    line.remove_prefix(2);
    skipSpaces();
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), axis.size);
    if (error == std::errc::invalid_argument) return std::nullopt;
    if (error == std::errc::result_out_of_range) axis.size = INT64_MAX;
    line.remove_prefix(std::size_t(end - line.data()));
    return axis;
}

class RadianceReader {
public:
    RadianceReader(std::string_view bytes, const std::string& place) : rest_(bytes), place_(place) {}

    RadianceImage read(int keptWidth) {
        readHeader();
        const auto width = int((lines_.isY ? along_ : lines_).size), height = int((lines_.isY ? lines_ : along_).size);
        const int factor = (std::max(width, 2 * height) + keptWidth - 1) / keptWidth;
        RadianceImage image{std::max(width / factor, 1), std::max(height / factor, 1)};
        line_.resize(std::size_t(along_.size));
        // A first pass finds any damage before the memory is taken.
        const std::string_view pixels = rest_;
        for (row_ = 0; row_ < lines_.size; ++row_) readLine();
        rest_ = pixels;

        image.texels.resize(std::size_t(image.width) * image.height);
        const std::vector<Bin> ofLine = binsOf(lines_, image), ofPixel = binsOf(along_, image);
        std::array<float, 256> powers{};
        for (int exponent = 1; exponent < 256; ++exponent)
            powers[exponent] = std::min(std::ldexp(1.0F, exponent - 136), RadianceImage::brightest / 256);
        for (row_ = 0; row_ < lines_.size; ++row_) {
            readLine();
            for (std::size_t i = 0; i < line_.size(); ++i) {
                std::array<float, 3>& sum = image.texels[ofLine[row_].offset + ofPixel[i].offset];
                const float scale = powers[line_[i][3]] * ofLine[row_].share * ofPixel[i].share;
                for (std::size_t channel = 0; channel < 3; ++channel) sum[channel] += float(line_[i][channel]) * scale;
            }
        }
        if (isXyz_) std::ranges::transform(image.texels, image.texels.begin(), fromXyz);
        return image;
    }

private:
    using Pixel = std::array<std::uint8_t, 4>;
    // Where a row or a column of the file goes among the image's texels, and how much it counts there.
    struct Bin {
        std::size_t offset;
        float share;
    };

    static std::vector<Bin> binsOf(const RadianceAxis& axis, const RadianceImage& image) {
        const std::int64_t kept = axis.isY ? image.height : image.width;
        const auto startOf = [&](std::int64_t bin) { return (bin * axis.size + kept - 1) / kept; };
        std::vector<Bin> bins;
        for (std::int64_t i = 0; i < axis.size; ++i) {
            const std::int64_t bin = i * kept / axis.size;
            bins.push_back(
                {std::size_t(bin * (axis.isY ? image.width : 1)), 1 / float(startOf(bin + 1) - startOf(bin))});
        }
        if (axis.isReversed) std::ranges::reverse(bins);
        return bins;
    }

    // To the primaries of sRGB.
    static std::array<float, 3> fromXyz(const std::array<float, 3>& xyz) {
        const auto mixed = [&](float x, float y, float z) {
            return std::clamp(x * xyz[0] + y * xyz[1] + z * xyz[2], 0.0F, RadianceImage::brightest);
        };
        return {mixed(3.2406F, -1.5372F, -0.4986F), mixed(-0.9689F, 1.8758F, 0.0415F), mixed(0.0557F, -0.204F, 1.057F)};
    }

    // Writers differ in their first line, their line endings and their blank lines, so only the size ends the header.
    // EXPOSURE is passed over, as Blender and most other readers do.
    void readHeader() {
        constexpr std::size_t longestHeader = 1 << 16;
        if (rest_.starts_with("\x76\x2f\x31\x01"))
            fail("{}: it is an OpenEXR file; save it as a Radiance .hdr file", place_);
        if (!rest_.starts_with("#?"))
            fail("{}: it {}; save the panorama as a Radiance .hdr file", place_,
                 rest_.empty() ? "is empty" : "does not start with \"#?RADIANCE\"");
        for (std::size_t at = 0, end = 0;
             (end = rest_.substr(0, longestHeader).find('\n', at)) != std::string_view::npos; at = end + 1) {
            std::string_view line = rest_.substr(at, end - at);
            if (line.starts_with("FORMAT=")) {
                isXyz_ = line.find("32-bit_rle_xyze") != std::string_view::npos;
                if (!isXyz_ && line.find("32-bit_rle_rgbe") == std::string_view::npos)
                    fail("{}: its FORMAT is not 32-bit_rle_rgbe or 32-bit_rle_xyze; save it again as RGBE", place_);
            }
            const std::optional<RadianceAxis> first = takeAxis(line), second = first ? takeAxis(line) : std::nullopt;
            if (!first || !second || first->isY == second->isY) continue;
            lines_ = *first, along_ = *second;
            rest_.remove_prefix(end + 1);
            return checkSize();
        }
        fail("{}: its header gives no size, such as \"-Y 512 +X 1024\"; the file is damaged, so save it again", place_);
    }

    void checkSize() const {
        const std::int64_t width = (lines_.isY ? along_ : lines_).size, height = (lines_.isY ? lines_ : along_).size;
        if (width < 1 || height < 1)
            fail("{}: its size is {}x{}; the file is damaged, so save it again", place_, width, height);
        if (width > RadianceImage::maxWidth || height > RadianceImage::maxHeight)
            fail("{}: it is {}x{}, over the limit of {}x{}; scale it down", place_, width, height,
                 RadianceImage::maxWidth, RadianceImage::maxHeight);
    }

    const std::uint8_t* take(std::size_t count) {
        if (rest_.size() < count)
            fail("{}: it ends in row {} of {}; the file is cut short, so copy or save it again", place_, row_ + 1,
                 lines_.size);
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(rest_.data());
        rest_.remove_prefix(count);
        return bytes;
    }

    [[noreturn]] void failInRow(const char* cause) const {
        fail("{}: row {} {}; the file is damaged, so save it again", place_, row_ + 1, cause);
    }

    void readLine() {
        const bool hasRuns = line_.size() >= 8 && rest_.size() >= 4 && rest_.starts_with("\2\2") && !(rest_[2] & 0x80);
        if (!hasRuns) return readPixels();
        if (const std::uint8_t* start = take(4); std::size_t(start[2] << 8 | start[3]) != line_.size())
            failInRow("is not as long as the header says");
        for (std::size_t channel = 0; channel < 4; ++channel)
            for (std::span<Pixel> left = line_; !left.empty();) {
                const std::size_t code = *take(1), count = code > 128 ? code - 128 : code, step = code > 128 ? 0 : 1;
                if (count == 0) failInRow("has a run of no pixels");
                if (count > left.size()) failInRow("has a run that passes its end");
                const std::uint8_t* values = take(step ? count : 1);
                for (std::size_t i = 0; i < count; ++i) left[i][channel] = values[i * step];
                left = left.subspan(count);
            }
    }

    // In the oldest files, 1, 1, 1 and a count repeat the pixel before. Each such count in a row is a higher byte.
    void readPixels() {
        int shift = 0;
        for (std::size_t at = 0; at < line_.size();) {
            Pixel pixel;
            std::memcpy(pixel.data(), take(4), 4);
            if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1 || at == 0) {
                line_[at++] = pixel;
                shift = 0;
                continue;
            }
            const std::size_t count = std::size_t{pixel[3]} << shift;
            if (shift > 8 || count > line_.size() - at) failInRow("has a run that passes its end");
            std::fill_n(&line_[at], count, line_[at - 1]);
            at += count, shift += 8;
        }
    }

    std::string_view rest_;
    const std::string& place_;
    bool isXyz_ = false;
    RadianceAxis lines_, along_;  // from one line of the file to the next, and within one
    std::int64_t row_ = 0;
    std::vector<Pixel> line_;
};

}  // namespace

RadianceImage parseRadiance(std::string_view bytes, const std::string& place, int keptWidth) {
    return RadianceReader(bytes, place).read(keptWidth);
}

}  // namespace corsac::formats
