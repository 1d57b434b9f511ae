#include "api/glyph_cache.hpp"

#include "api/draw_impl.hpp"

#include <stb_rect_pack.h>

#include <algorithm>

namespace corsac::api {

namespace {

constexpr int pageSide = 256;
constexpr int maxGlyphSide = 2046;
constexpr std::size_t maxTexels = 8 << 20;

// Resampled glyphs need a clear texel all round to fade into.
void addBorder(text::GlyphBitmap& bitmap) {
    const std::size_t row = std::size_t{4} * bitmap.width;
    std::vector<std::uint8_t> bordered((row + 8) * (bitmap.height + 2));
    for (int y = 0; y < bitmap.height; ++y) std::copy_n(&bitmap.rgba[y * row], row, &bordered[(y + 1) * (row + 8) + 4]);
    bitmap = {bitmap.width + 2, bitmap.height + 2, bitmap.left - 1,
              bitmap.top + 1,   bitmap.colored,    std::move(bordered)};
}

}  // namespace

struct GlyphCache::Page {
    explicit Page(Texture made) : texture(std::move(made)) {
        stbrp_init_target(&packer, pageSide, pageSide, nodes.data(), pageSide);
    }
    bool pack(stbrp_rect& rect) { return stbrp_pack_rects(&packer, &rect, 1); }

    Texture texture;
    std::array<stbrp_node, pageSide> nodes{};
    stbrp_context packer{};
};

GlyphCache::GlyphCache() : slots_(1 << slotBits) {}
GlyphCache::~GlyphCache() = default;

const Glyph& GlyphCache::add(Draw::Impl& draw, text::Face& face, const text::Strike& strike, std::uint64_t key,
                             std::uint16_t glyph, int step) {
    if (glyphs_.size() * 2 >= slots_.size() || texels_ > maxTexels) {
        std::ranges::fill(slots_, Slot{});
        glyphs_.clear();
        pages_ = {};
        texels_ = 0;
    }
    face.rasterize(glyph, strike.size, float(step) / text::subpixelSteps, strike.rendering, maxGlyphSide, bitmap_);
    Glyph made;
    if (bitmap_.width > 0) {
        if (strike.rendering == text::Rendering::Smooth) addBorder(bitmap_);
        const Filter filter = strike.rendering == text::Rendering::Mono ? Filter::Nearest : Filter::Linear;
        made = {store(draw, filter),
                draw::Floats{float(bitmap_.left), float(-bitmap_.top), float(bitmap_.width), float(bitmap_.height)},
                bitmap_.colored ? 0xffffffU : 0};
    }
    glyphs_.push_back(std::move(made));
    slotFor(key) = {key, static_cast<std::uint32_t>(glyphs_.size() - 1)};
    return glyphs_.back();
}

// Glyphs are packed edge to edge, since filtering never leaves an image's region.
draw::Image GlyphCache::store(Draw::Impl& draw, Filter filter) {
    const auto newTexture = [&](int width, int height) {
        texels_ += std::size_t(width) * height;
        return draw.makeTexture("draw:text", width, height, {},
                                {.filter = filter, .wrap = Wrap::Clamp, .mipmaps = false, .premultiplied = true});
    };
    stbrp_rect rect{.w = bitmap_.width, .h = bitmap_.height};
    Texture texture;
    if (std::max(rect.w, rect.h) > pageSide / 2) {
        texture = newTexture(rect.w, rect.h);
    } else {
        std::unique_ptr<Page>& page = pages_[static_cast<int>(filter)];
        while (!page || !page->pack(rect)) page = std::make_unique<Page>(newTexture(pageSide, pageSide));
        texture = page->texture;
    }
    draw.fillTexture(texture, bitmap_.rgba, rect.x, rect.y, rect.w, rect.h);
    return {.surface = texture.data()->surface, .x = rect.x, .y = rect.y, .width = rect.w, .height = rect.h};
}

}  // namespace corsac::api
