// The loops keep to 16 bits, so that the compiler does eight pixels at a time.

#include "video/colors.hpp"

#include <algorithm>
#include <vector>

namespace corsac::video {

namespace {

// Enlarges rows of chroma to the luma's size, by linear interpolation.
class ChromaRow {
public:
    ChromaRow(const PlanarPicture& picture, const Plane& plane)
        : picture_(picture), plane_(plane), first_(picture.x >> int(picture.halvesX)),
          count_(((picture.x + picture.width - 1) >> int(picture.halvesX)) + 1 - first_), narrow_(count_ + 2),
          wide_(std::size_t{2} * count_) {}

    // For that row of luma, from the first pixel that is shown, in 256ths of a level from grey.
    const std::int16_t* at(int y) {
        const int shift = int(picture_.halvesY), count = count_;
        const int other =
            std::clamp((y % 2 == 0 ? y - shift : y + shift), picture_.y, picture_.y + picture_.height - 1);
        const std::uint8_t* nearer = plane_.row(y >> shift) + first_;
        const std::uint8_t* farther = plane_.row(other >> shift) + first_;
        std::int16_t *narrow = narrow_.data() + 1, *wide = wide_.data();
        for (int i = 0; i < count; ++i) narrow[i] = std::int16_t(3 * nearer[i] + farther[i] - 512);
        if (!picture_.halvesX) {
            for (int i = 0; i < count; ++i) wide[i] = std::int16_t(64 * narrow[i]);
            return wide;
        }
        narrow[-1] = narrow[0];
        narrow[count] = narrow[count - 1];
        for (std::ptrdiff_t i = 0; i < count; ++i) {
            wide[2 * i] = std::int16_t(48 * narrow[i] + 16 * narrow[i - 1]);
            wide[2 * i + 1] = std::int16_t(48 * narrow[i] + 16 * narrow[i + 1]);
        }
        return wide + picture_.x % 2;
    }

private:
    const PlanarPicture& picture_;
    const Plane& plane_;
    int first_, count_;
    std::vector<std::int16_t> narrow_, wide_;
};

// From 256ths of a level to 32nds, for a factor in 8,192ths.
std::int16_t scaled(std::int16_t value, std::int16_t factor) { return std::int16_t((value * factor) >> 16); }

std::uint8_t levelOf(int thirtySeconds) {
    const auto level = std::int16_t(std::int16_t(thirtySeconds) >> 5);
    return std::uint8_t(std::min<std::int16_t>(std::max<std::int16_t>(level, 0), 255));
}

}  // namespace

void toRgba(const PlanarPicture& picture, std::span<std::uint8_t> rgba) {
    ChromaRow blues(picture, picture.blue), reds(picture, picture.red);
    const std::ptrdiff_t width = picture.width;
    for (int y = 0; y < picture.height; ++y) {
        const std::uint8_t* luma = picture.luma.row(picture.y + y) + picture.x;
        const std::int16_t *blue = blues.at(picture.y + y), *red = reds.at(picture.y + y);
        std::uint8_t* out = &rgba[4 * width * y];
        for (std::ptrdiff_t x = 0; x < width; ++x) {
            // Black is at 16 and white at 235. The constant is mid grey, and half a level for rounding.
            const int grey = scaled(std::int16_t((luma[x] - 128) * 256), 9539) + 4190;
            const std::int16_t cb = blue[x], cr = red[x];
            out[4 * x] = levelOf(grey + scaled(cr, 13075));
            out[4 * x + 1] = levelOf(grey - scaled(cb, 3209) - scaled(cr, 6660));
            out[4 * x + 2] = levelOf(grey + scaled(cb, 16525));
            out[4 * x + 3] = 255;
        }
    }
}

}  // namespace corsac::video
