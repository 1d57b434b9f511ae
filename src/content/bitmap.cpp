#include <corsac/bitmap.hpp>

#include "base/fail.hpp"
#include "content/game_files.hpp"
#include "formats/rasters.hpp"
#include "formats/texels.hpp"

#include <stb_image_resize.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

namespace corsac {

namespace {

using PixelBytes = std::array<std::uint8_t, 16>;

std::size_t bytesOf(int width, int height, PixelFormat format, const char* call) {
    if (std::min(width, height) < 1 || std::max(width, height) > Bitmap::maxSide)
        fail("{}: the size is {}x{}; pass 1 to {} pixels a side", call, width, height, Bitmap::maxSide);
    const formats::PixelLayout& layout = formats::layoutOf(format);
    const std::uint64_t bytes = std::uint64_t(layout.bytes) * width * height;
    if (bytes > formats::maxTexelBytes)
        fail("{}: {}x{} pixels of {} take over 1 GiB; pass a smaller size", call, width, height, layout.name);
    return bytes;
}

std::size_t strideOf(const Bitmap& bitmap) { return formats::layoutOf(bitmap.format).bytes; }

// The fields are public, so a game can make them disagree.
void checkWhole(const Bitmap& bitmap, const char* call) {
    if (bitmap.rgba.size() != bytesOf(bitmap.width, bitmap.height, bitmap.format, call))
        fail("{}: there are {} bytes for {}x{} pixels; pass {} bytes a pixel", call, bitmap.rgba.size(), bitmap.width,
             bitmap.height, strideOf(bitmap));
}

std::size_t offsetOf(const Bitmap& bitmap, std::int64_t x, std::int64_t y) {
    return strideOf(bitmap) * (y * bitmap.width + x);
}

std::size_t checkedOffset(const Bitmap& bitmap, int x, int y, const char* call) {
    checkWhole(bitmap, call);
    if (x < 0 || y < 0 || x >= bitmap.width || y >= bitmap.height)
        fail("{}: {}, {} is outside the bitmap; pass x from 0 to {} and y from 0 to {}", call, x, y, bitmap.width - 1,
             bitmap.height - 1);
    return offsetOf(bitmap, x, y);
}

PixelBytes bytesOf(const Color& color, PixelFormat format, const char* call) {
    const auto channel = [&](double value) {
        if (std::isnan(value)) fail("{}: a channel is nan; pass numbers from 0 to 1", call);
        return static_cast<float>(std::clamp(value, -0x1p127, 0x1p127));
    };
    PixelBytes bytes{};
    formats::writePixel(formats::layoutOf(format), bytes.data(),
                        {channel(color.r), channel(color.g), channel(color.b), channel(color.a)});
    return bytes;
}

Bitmap decodeBitmap(std::string_view bytes, const std::string& name, std::optional<PixelFormat> format) {
    if (format.value_or(PixelFormat::Rgba8) == PixelFormat::Rgba8 && !formats::isTextureFile(bytes))
        return Bitmap(formats::decodeImage(bytes, name, Bitmap::maxSide));
    formats::Texels texels = formats::decodeTexels(bytes, name, Bitmap::maxSide);
    if (texels.format.isCompressed())
        fail("{}: its texels are compressed as {}; load it with assets:image, or export it uncompressed", name,
             texels.format.name());
    texels.bytes.resize(texels.layerBytes(0));
    Bitmap bitmap({texels.width, texels.height, std::move(texels.bytes)}, texels.format.pixels);
    if (texels.premultiplied) formats::divideByAlpha(bitmap.format, bitmap.rgba);
    return format && format != bitmap.format ? bitmap.converted(*format) : std::move(bitmap);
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

void blendAnyRow(const formats::PixelLayout& lower, std::uint8_t* under, const formats::PixelLayout& upper,
                 const std::uint8_t* over, std::size_t count) {
    for (; count > 0; --count, under += lower.bytes, over += upper.bytes) {
        const formats::Channels added = formats::readPixel(upper, over);
        formats::Channels color = formats::readPixel(lower, under);
        const float top = std::min(added[3], 1.0F), bottom = color[3] * (1 - top);
        if (!(top > 0)) continue;
        color[3] = top + bottom;
        for (int i = 0; i < 3; ++i) color[i] = (added[i] * top + color[i] * bottom) / color[3];
        formats::writePixel(lower, under, color);
    }
}

}  // namespace

Bitmap::Bitmap(int width, int height, const Color& color, PixelFormat format)
    : Pixels{width, height, std::vector<std::uint8_t>(bytesOf(width, height, format, "bitmap.new"))}, format(format) {
    if (bytesOf(color, format, "bitmap.new") != PixelBytes{}) fill(color);
}

Bitmap::Bitmap(Pixels pixels, PixelFormat format) : Pixels(std::move(pixels)), format(format) {
    checkWhole(*this, "bitmap.fromPixels");
}

Bitmap Bitmap::fromPixels(int width, int height, std::span<const std::uint8_t> rgba, PixelFormat format) {
    rgba = rgba.first(std::min(rgba.size(), bytesOf(width, height, format, "bitmap.fromPixels")));
    return Bitmap(Pixels{width, height, {rgba.begin(), rgba.end()}}, format);
}

Bitmap Bitmap::load(const std::string& path, std::optional<PixelFormat> format) {
    return decodeBitmap(content::readRequired("bitmap.load", path), path, format);
}

Bitmap Bitmap::decode(std::string_view bytes, std::optional<PixelFormat> format) {
    return decodeBitmap(bytes, "bitmap.decode", format);
}

Color Bitmap::get(int x, int y) const {
    const std::uint8_t* pixel = &rgba[checkedOffset(*this, x, y, "bitmap:get")];
    if (format == PixelFormat::Rgba8) return {pixel[0] / 255.0, pixel[1] / 255.0, pixel[2] / 255.0, pixel[3] / 255.0};
    const auto [r, g, b, a] = formats::readPixel(formats::layoutOf(format), pixel);
    return {r, g, b, a};
}

void Bitmap::set(int x, int y, const Color& color) {
    const std::size_t offset = checkedOffset(*this, x, y, "bitmap:set");
    std::memcpy(&rgba[offset], bytesOf(color, format, "bitmap:set").data(), strideOf(*this));
}

void Bitmap::fill(const Color& color, const std::optional<Rect>& area) {
    constexpr const char* call = "bitmap:fill";
    checkWhole(*this, call);
    const PixelBytes pixel = bytesOf(color, format, call);
    PixelBox box = PixelBox::of(*this, area, call);
    if (!box.cutTo(*this)) return;
    std::uint8_t* first = &rgba[offsetOf(*this, box.left, box.top)];
    const std::size_t stride = strideOf(*this), row = stride * (box.right - box.left);
    for (std::size_t at = 0; at < row; at += stride) std::memcpy(first + at, pixel.data(), stride);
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
    const std::size_t count = box.right - box.left;
    for (std::int64_t row = box.top; row < box.bottom; ++row) {
        std::uint8_t* to = &rgba[offsetOf(*this, box.left + dx, row + dy)];
        const std::uint8_t* from = &source.rgba[offsetOf(source, box.left, row)];
        if (!options.blend)
            formats::convertPixels(source.format, from, format, to, count);
        else if (format == PixelFormat::Rgba8 && source.format == format)
            blendRow(to, from, 4 * count);
        else
            blendAnyRow(formats::layoutOf(format), to, formats::layoutOf(source.format), from, count);
    }
}

void Bitmap::flipX() {
    checkWhole(*this, "bitmap:flipX");
    const std::size_t stride = strideOf(*this);
    for (int y = 0; y < height; ++y) {
        std::uint8_t *left = &rgba[offsetOf(*this, 0, y)], *right = &rgba[offsetOf(*this, width - 1, y)];
        for (; left < right; left += stride, right -= stride) std::swap_ranges(left, left + stride, right);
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
    Bitmap part(newWidth, newHeight, {0, 0, 0, 0}, format);
    part.paste(*this, -x, -y);
    return part;
}

Bitmap Bitmap::resized(int newWidth, int newHeight, const ResizeOptions& options) const {
    constexpr const char* call = "bitmap:resized";
    checkWhole(*this, call);
    if (!options.nearest && format != PixelFormat::Rgba8 && format != PixelFormat::Rgba32f)
        return converted(PixelFormat::Rgba32f).resized(newWidth, newHeight).converted(format);
    Bitmap result({newWidth, newHeight, std::vector<std::uint8_t>(bytesOf(newWidth, newHeight, format, call))}, format);
    if (!options.nearest) {
        constexpr int channels = 4, alpha = 3;
        if (!stbir_resize(rgba.data(), width, height, 0, result.rgba.data(), newWidth, newHeight, 0,
                          format == PixelFormat::Rgba8 ? STBIR_TYPE_UINT8 : STBIR_TYPE_FLOAT, channels, alpha, 0,
                          STBIR_EDGE_CLAMP, STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE, STBIR_FILTER_TRIANGLE,
                          STBIR_COLORSPACE_LINEAR, nullptr))
            throw std::bad_alloc();
        return result;
    }
    const auto under = [](int at, int from, int to) { return (2 * at + 1) * from / (2 * to); };
    const std::size_t stride = strideOf(*this);
    for (int y = 0; y < newHeight; ++y) {
        const std::uint8_t* from = &rgba[offsetOf(*this, 0, under(y, height, newHeight))];
        std::uint8_t* to = &result.rgba[offsetOf(result, 0, y)];
        for (int x = 0; x < newWidth; ++x)
            std::memcpy(to + stride * x, from + stride * under(x, width, newWidth), stride);
    }
    return result;
}

Bitmap Bitmap::converted(PixelFormat newFormat) const {
    constexpr const char* call = "bitmap:converted";
    checkWhole(*this, call);
    Bitmap result({width, height, std::vector<std::uint8_t>(bytesOf(width, height, newFormat, call))}, newFormat);
    formats::convertPixels(format, rgba.data(), newFormat, result.rgba.data(), std::size_t(width) * height);
    return result;
}

std::string Bitmap::encode(BitmapFormat file, int quality) const {
    checkWhole(*this, "bitmap:encode");
    if (quality < 1 || quality > 100) fail("bitmap:encode: quality is {}; pass 1 to 100", quality);
    if (file == BitmapFormat::Png && format >= PixelFormat::R16 && format <= PixelFormat::Rgba16)
        return formats::encodePng(width, height, converted(PixelFormat::Rgba16).rgba, 16);
    if (format != PixelFormat::Rgba8) return converted(PixelFormat::Rgba8).encode(file, quality);
    if (file == BitmapFormat::Jpeg) return formats::encodeJpeg(*this, quality);
    if (file == BitmapFormat::Bmp) return formats::encodeBmp(*this);
    return file == BitmapFormat::Tga ? formats::encodeTga(*this) : formats::encodePng(width, height, rgba);
}

}  // namespace corsac
