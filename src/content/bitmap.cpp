#include <corsac/bitmap.hpp>

#include "base/fail.hpp"
#include "content/game_files.hpp"
#include "formats/rasters.hpp"

#include <stb_image_resize.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace corsac {

namespace {

using PixelBytes = std::array<std::uint8_t, 4>;

std::size_t bytesOf(int width, int height, const char* call) {
    if (std::min(width, height) < 1 || std::max(width, height) > Bitmap::maxSide)
        fail("{}: the size is {}x{}; pass 1 to {} pixels a side", call, width, height, Bitmap::maxSide);
    return std::size_t{4} * width * height;
}

// The fields are public, so a game can make them disagree.
void checkWhole(const Pixels& pixels, const char* call) {
    if (pixels.rgba.size() != bytesOf(pixels.width, pixels.height, call))
        fail("{}: there are {} bytes for {}x{} pixels; pass 4 bytes a pixel", call, pixels.rgba.size(), pixels.width,
             pixels.height);
}

std::size_t offsetOf(const Pixels& pixels, std::int64_t x, std::int64_t y) { return 4 * (y * pixels.width + x); }

std::size_t checkedOffset(const Pixels& pixels, int x, int y, const char* call) {
    checkWhole(pixels, call);
    if (x < 0 || y < 0 || x >= pixels.width || y >= pixels.height)
        fail("{}: {}, {} is outside the bitmap; pass x from 0 to {} and y from 0 to {}", call, x, y, pixels.width - 1,
             pixels.height - 1);
    return offsetOf(pixels, x, y);
}

PixelBytes bytesOf(const Color& color, const char* call) {
    const auto byte = [&](double value) {
        if (std::isnan(value)) fail("{}: a channel is nan; pass numbers from 0 to 1", call);
        return static_cast<std::uint8_t>(std::lround(255 * std::clamp(value, 0.0, 1.0)));
    };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

// From its left and top to just past its right and bottom.
struct PixelBox {
    std::int64_t left = 0, top = 0, right = 0, bottom = 0;

    static PixelBox of(const Pixels& pixels, const std::optional<Rect>& area, const char* call) {
        if (!area) return {0, 0, pixels.width, pixels.height};
        const auto whole = [&](double number) {
            if (!(std::abs(number) < 0x1p31) || number != std::floor(number))
                fail("{}: the area has {}; pass whole numbers of pixels", call, number);
            return static_cast<std::int64_t>(number);
        };
        const std::int64_t x = whole(area->x), y = whole(area->y);
        return {x, y, x + whole(area->width), y + whole(area->height)};
    }

    // Cuts it to a picture whose top left is at x, y. False if nothing is left.
    bool cutTo(const Pixels& pixels, std::int64_t x = 0, std::int64_t y = 0) {
        *this = {std::max(left, x), std::max(top, y), std::min(right, x + pixels.width),
                 std::min(bottom, y + pixels.height)};
        return left < right && top < bottom;
    }
};

// Neither is multiplied by its alpha.
void blendRow(std::uint8_t* under, const std::uint8_t* over, std::size_t bytes) {
    for (const std::uint8_t* end = over + bytes; over != end; over += 4, under += 4) {
        if (over[3] == 255) std::memcpy(under, over, 4);
        if (over[3] == 255 || over[3] == 0) continue;
        const unsigned top = 255U * over[3], bottom = under[3] * (255U - over[3]), both = top + bottom;
        for (int i = 0; i < 3; ++i)
            under[i] = static_cast<std::uint8_t>((over[i] * top + under[i] * bottom + both / 2) / both);
        under[3] = static_cast<std::uint8_t>((both + 127) / 255);
    }
}

}  // namespace

Bitmap::Bitmap(int width, int height, const Color& color)
    : Pixels{width, height, std::vector<std::uint8_t>(bytesOf(width, height, "bitmap.new"))} {
    if (bytesOf(color, "bitmap.new") != PixelBytes{}) fill(color);
}

Bitmap::Bitmap(Pixels pixels) : Pixels(std::move(pixels)) { checkWhole(*this, "bitmap.fromPixels"); }

Bitmap Bitmap::fromPixels(int width, int height, std::span<const std::uint8_t> rgba) {
    rgba = rgba.first(std::min(rgba.size(), bytesOf(width, height, "bitmap.fromPixels")));
    return Bitmap(Pixels{width, height, {rgba.begin(), rgba.end()}});
}

Bitmap Bitmap::load(const std::string& path) {
    return Bitmap(formats::decodeImage(content::readRequired("bitmap.load", path), path, maxSide));
}

Bitmap Bitmap::decode(std::string_view bytes) { return Bitmap(formats::decodeImage(bytes, "bitmap.decode", maxSide)); }

Color Bitmap::get(int x, int y) const {
    const std::uint8_t* pixel = &rgba[checkedOffset(*this, x, y, "bitmap:get")];
    const auto channel = [&](int i) { return static_cast<decltype(Color::r)>(pixel[i]) / 255; };
    return {channel(0), channel(1), channel(2), channel(3)};
}

void Bitmap::set(int x, int y, const Color& color) {
    std::memcpy(&rgba[checkedOffset(*this, x, y, "bitmap:set")], bytesOf(color, "bitmap:set").data(), 4);
}

void Bitmap::fill(const Color& color, const std::optional<Rect>& area) {
    constexpr const char* call = "bitmap:fill";
    checkWhole(*this, call);
    const PixelBytes pixel = bytesOf(color, call);
    PixelBox box = PixelBox::of(*this, area, call);
    if (!box.cutTo(*this)) return;
    std::uint8_t* first = &rgba[offsetOf(*this, box.left, box.top)];
    const std::size_t row = 4 * (box.right - box.left);
    for (std::size_t at = 0; at < row; at += 4) std::memcpy(first + at, pixel.data(), 4);
    for (std::int64_t y = box.top + 1; y < box.bottom; ++y)
        std::memcpy(&rgba[offsetOf(*this, box.left, y)], first, row);
}

void Bitmap::paste(const Bitmap& source, int x, int y, const PasteOptions& options) {
    constexpr const char* call = "bitmap:paste";
    checkWhole(*this, call);
    checkWhole(source, call);
    PixelBox box = PixelBox::of(source, options.area, call);
    const std::int64_t dx = x - box.left, dy = y - box.top;
    if (!box.cutTo(source) || !box.cutTo(*this, -dx, -dy)) return;
    if (&source == this) {
        const auto small = [](std::int64_t number) { return static_cast<int>(number); };
        const Bitmap part =
            cropped(small(box.left), small(box.top), small(box.right - box.left), small(box.bottom - box.top));
        return paste(part, small(box.left + dx), small(box.top + dy), {.blend = options.blend});
    }
    const std::size_t bytes = 4 * (box.right - box.left);
    for (std::int64_t row = box.top; row < box.bottom; ++row) {
        std::uint8_t* to = &rgba[offsetOf(*this, box.left + dx, row + dy)];
        const std::uint8_t* from = &source.rgba[offsetOf(source, box.left, row)];
        if (options.blend)
            blendRow(to, from, bytes);
        else
            std::memcpy(to, from, bytes);
    }
}

void Bitmap::flipX() {
    checkWhole(*this, "bitmap:flipX");
    for (int y = 0; y < height; ++y) {
        std::uint8_t *left = &rgba[offsetOf(*this, 0, y)], *right = &rgba[offsetOf(*this, width - 1, y)];
        for (; left < right; left += 4, right -= 4) std::swap_ranges(left, left + 4, right);
    }
}

void Bitmap::flipY() {
    checkWhole(*this, "bitmap:flipY");
    const auto row = [&](int y) { return rgba.data() + offsetOf(*this, 0, y); };
    for (int y = 0; y < height / 2; ++y) std::swap_ranges(row(y), row(y + 1), row(height - 1 - y));
}

Bitmap Bitmap::cropped(int x, int y, int newWidth, int newHeight) const {
    if (x < 0 || y < 0 || newWidth < 1 || newHeight < 1 || newWidth > width - x || newHeight > height - y)
        fail("bitmap:cropped: {}x{} at {}, {} is not a part of the bitmap; keep within its {}x{} pixels", newWidth,
             newHeight, x, y, width, height);
    Bitmap part(newWidth, newHeight);
    part.paste(*this, -x, -y);
    return part;
}

Bitmap Bitmap::resized(int newWidth, int newHeight, const ResizeOptions& options) const {
    checkWhole(*this, "bitmap:resized");
    Bitmap result(
        Pixels{newWidth, newHeight, std::vector<std::uint8_t>(bytesOf(newWidth, newHeight, "bitmap:resized"))});
    if (!options.nearest) {
        constexpr int channels = 4, alpha = 3;
        if (!stbir_resize_uint8_generic(rgba.data(), width, height, 0, result.rgba.data(), newWidth, newHeight, 0,
                                        channels, alpha, 0, STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE,
                                        STBIR_COLORSPACE_LINEAR, nullptr))
            throw std::bad_alloc();
        return result;
    }
    const auto under = [](int at, int from, int to) { return (2 * at + 1) * from / (2 * to); };
    for (int y = 0; y < newHeight; ++y)
        for (int x = 0; x < newWidth; ++x)
            std::memcpy(&result.rgba[offsetOf(result, x, y)],
                        &rgba[offsetOf(*this, under(x, width, newWidth), under(y, height, newHeight))], 4);
    return result;
}

std::string Bitmap::encode(BitmapFormat format, int quality) const {
    checkWhole(*this, "bitmap:encode");
    if (quality < 1 || quality > 100) fail("bitmap:encode: quality is {}; pass 1 to 100", quality);
    if (format == BitmapFormat::Jpeg) return formats::encodeJpeg(*this, quality);
    if (format == BitmapFormat::Bmp) return formats::encodeBmp(*this);
    return format == BitmapFormat::Tga ? formats::encodeTga(*this) : formats::encodePng(width, height, rgba);
}

}  // namespace corsac
