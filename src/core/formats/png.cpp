#include <corsac/png.hpp>

#include "base/fail.hpp"
#include "formats/image.hpp"

#include <spng.h>

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <memory>

namespace corsac::formats {
namespace {

using Context = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

Context newContext(int flags) {
    Context context(spng_ctx_new(flags), spng_ctx_free);
    if (!context) throw std::bad_alloc();
    return context;
}

// No deflate stream grows by more than this factor.
constexpr std::uint64_t bestCompression = 1032;
// Text and colour profiles are compressed too, and libspng unpacks them.
constexpr std::size_t freeMetadataBytes = 8 << 20, metadataGrowth = 32, maxMetadataBytes = 256 << 20;

// A file whose header has been read and checked.
class Reader {
public:
    Reader(std::string_view bytes, const std::string& name, int maxSide) : name_(name) {
        if (!isPng(bytes)) fail("{}: it is not a PNG file; save the image as PNG", name);
        const std::size_t metadata = std::min(freeMetadataBytes + metadataGrowth * bytes.size(), maxMetadataBytes);
        check(spng_set_chunk_limits(context_.get(), metadata, metadata));
        check(spng_set_png_buffer(context_.get(), bytes.data(), bytes.size()));
        check(spng_get_ihdr(context_.get(), &header_));
        checkImageSize(header_.width, header_.height, name, maxSide);
        if (pixels() * header_.bit_depth / 8 > bytes.size() * bestCompression) check(SPNG_IO_EOF);
    }

    std::uint64_t pixels() const { return std::uint64_t{header_.width} * header_.height; }

    template <class Picture>
    Picture decode(spng_format format) {
        Picture picture{static_cast<int>(header_.width), static_cast<int>(header_.height), {}};
        picture.rgba.resize(pixels() * 4);
        const std::span channels(picture.rgba);
        check(spng_decode_image(context_.get(), channels.data(), channels.size_bytes(), format, SPNG_DECODE_TRNS));
        return picture;
    }

private:
    void check(int status) const {
        if (status == SPNG_IO_EOF) fail("{}: the PNG is cut short; copy or export it again", name_);
        if (status == SPNG_ECHUNK_LIMITS)
            fail("{}: the PNG's metadata is over the limit; export it without any", name_);
        if (status != 0) fail("{}: the PNG is damaged ({}); copy or export it again", name_, spng_strerror(status));
    }

    const std::string& name_;
    Context context_ = newContext(0);
    spng_ihdr header_{};
};

}  // namespace

bool isPng(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1a\n"); }

std::uint64_t countPngPixels(std::string_view bytes, const std::string& name, int maxSide) {
    return Reader(bytes, name, maxSide).pixels();
}

Pixels decodePng(std::string_view bytes, const std::string& name, int maxSide) {
    return Reader(bytes, name, maxSide).decode<Pixels>(SPNG_FMT_RGBA8);
}

DeepPixels decodeDeepPng(std::string_view bytes, const std::string& name, int maxSide) {
    return Reader(bytes, name, maxSide).decode<DeepPixels>(SPNG_FMT_RGBA16);
}

std::string encodePng(int width, int height, std::span<const std::uint8_t> rgba, int bits) {
    if (width < 1 || height < 1) fail("png.encode: the size is {}x{}; pass at least 1x1", width, height);
    checkImageSize(width, height, "png.encode", std::numeric_limits<int>::max());
    const std::size_t needed = std::size_t{4} * width * height * (bits / 8);
    if (rgba.size() < needed) {
        fail("png.encode: pixels has {} bytes but {}x{} needs {}; pass 4 bytes a pixel", rgba.size(), width, height,
             needed);
    }
    const auto check = [](int status) {
        if (status != 0) fail("png.encode: {}", spng_strerror(status));
    };
    const Context context = newContext(SPNG_CTX_ENCODER);
    spng_ihdr header{.width = static_cast<std::uint32_t>(width),
                     .height = static_cast<std::uint32_t>(height),
                     .bit_depth = static_cast<std::uint8_t>(bits),
                     .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    check(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
    check(spng_set_ihdr(context.get(), &header));
    check(spng_encode_image(context.get(), rgba.data(), needed, SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE));
    std::size_t size = 0;
    int status = 0;
    const std::unique_ptr<void, decltype(&std::free)> file(spng_get_png_buffer(context.get(), &size, &status),
                                                           std::free);
    check(status);
    return {static_cast<const char*>(file.get()), size};
}

}  // namespace corsac::formats

namespace corsac::png {

Pixels decode(std::string_view bytes) {
    return formats::decodePng(bytes, "png.decode", std::numeric_limits<int>::max());
}

std::string encode(int width, int height, std::span<const std::uint8_t> rgba) {
    return formats::encodePng(width, height, rgba);
}

}  // namespace corsac::png
