#include "formats/compact_png.hpp"

#include "base/fail.hpp"
#include "formats/image.hpp"

#include <spng.h>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <unordered_map>
#include <vector>

namespace corsac::formats {

namespace {

struct IndexedPicture {
    spng_plte colors{};
    spng_trns alphas{};  // up to the last colour that is not opaque
    std::vector<std::uint8_t> indices;
};

// False if there are too many colours.
bool findPalette(std::span<const std::uint8_t> rgba, IndexedPicture& picture) {
    std::unordered_map<std::uint32_t, std::uint8_t> known;
    picture.indices.reserve(rgba.size() / 4);
    std::uint32_t last = 0;
    for (std::size_t at = 0; at < rgba.size(); at += 4) {
        std::uint32_t color = 0;
        std::memcpy(&color, &rgba[at], 4);
        if (at > 0 && color == last) {
            picture.indices.push_back(picture.indices.back());
            continue;
        }
        last = color;
        const std::uint32_t next = picture.colors.n_entries;
        const auto [entry, isNew] = known.try_emplace(color, static_cast<std::uint8_t>(next));
        if (isNew) {
            if (next == std::size(picture.colors.entries)) return false;
            picture.colors.entries[picture.colors.n_entries++] = {rgba[at], rgba[at + 1], rgba[at + 2], 0};
            picture.alphas.type3_alpha[next] = rgba[at + 3];
            if (rgba[at + 3] != 255) picture.alphas.n_type3_entries = next + 1;
        }
        picture.indices.push_back(entry->second);
    }
    return true;
}

}  // namespace

std::string encodeCompactPng(int width, int height, std::span<const std::uint8_t> rgba) {
    IndexedPicture picture;
    const bool isWhole = width > 0 && height > 0 && rgba.size() == std::size_t{4} * width * height;
    if (!isWhole || !findPalette(rgba, picture)) return encodePng(width, height, rgba);

    const auto check = [](int status) {
        if (status != 0) fail("png.encode: {}", spng_strerror(status));
    };
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> context(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{.width = static_cast<std::uint32_t>(width),
                     .height = static_cast<std::uint32_t>(height),
                     .bit_depth = 8,
                     .color_type = SPNG_COLOR_TYPE_INDEXED};
    check(spng_set_option(context.get(), SPNG_ENCODE_TO_BUFFER, 1));
    check(spng_set_ihdr(context.get(), &header));
    check(spng_set_plte(context.get(), &picture.colors));
    if (picture.alphas.n_type3_entries > 0) check(spng_set_trns(context.get(), &picture.alphas));
    check(spng_encode_image(context.get(), picture.indices.data(), picture.indices.size(), SPNG_FMT_PNG,
                            SPNG_ENCODE_FINALIZE));
    std::size_t size = 0;
    int status = 0;
    const std::unique_ptr<void, decltype(&std::free)> file(spng_get_png_buffer(context.get(), &size, &status),
                                                           std::free);
    check(status);
    return {static_cast<const char*>(file.get()), size};
}

}  // namespace corsac::formats
