#include "api/glyph_cache.hpp"

#include "api/draw_impl.hpp"

#include <stb_rect_pack.h>

#include <algorithm>
#include <set>

namespace corsac::api {

namespace {

constexpr int pageSide = 256;
// The atlas rounds sides up to powers of two and has mip levels, which would triple the memory of the largest glyphs.
// They are packed into pages outside it.
constexpr int largeGlyphSide = 256, largePageSide = 1024;
constexpr int maxGlyphSide = 2046;
constexpr std::size_t maxTexels = 8 << 20;
// Past the budget, glyphs are at most `largeGlyphSide` long, and half that again with each further step.
constexpr std::size_t texelBudget = 32 << 20, texelStep = 4 << 20;

// Resampled glyphs need a clear texel all round to fade into.
void addBorder(text::GlyphBitmap& bitmap) {
    const std::size_t row = std::size_t{4} * bitmap.width;
    std::vector<std::uint8_t> bordered((row + 8) * (bitmap.height + 2));
    for (int y = 0; y < bitmap.height; ++y) std::copy_n(&bitmap.rgba[y * row], row, &bordered[(y + 1) * (row + 8) + 4]);
    bitmap = {bitmap.width + 2,   bitmap.height + 2, bitmap.left - 1, bitmap.top + 1, bitmap.colored, 0,
              std::move(bordered)};
}

}  // namespace

struct GlyphCache::Page {
    Page(Texture made, int side) : texture(std::move(made)), nodes(side) {
        stbrp_init_target(&packer, side, side, nodes.data(), side);
    }
    bool pack(stbrp_rect& rect) { return stbrp_pack_rects(&packer, &rect, 1); }

    Texture texture;
    std::vector<stbrp_node> nodes;
    stbrp_context packer{};
};

GlyphCache::GlyphCache() : slots_(1 << slotBits) {}
GlyphCache::~GlyphCache() = default;

// Starts afresh once the game draws few enough glyphs to have them all at their full size.
void GlyphCache::startFrame(draw::Stamp frame) {
    const draw::Stamp last = std::exchange(frame_, frame);
    frameTexels_ = 0;
    if (!isShort_) return;
    double wanted = 0;
    for (const Glyph& glyph : glyphs_) wanted += glyph.image.cache[0].stamp >= last ? glyph.fullTexels : 0;
    isShort_ = wanted > texelBudget / 4.0;
    if (!isShort_) forgetBefore(frame);
}

int GlyphCache::longestSide() const {
    // The frame holds what it has drawn, even if the cache does not.
    const std::size_t held = std::max(keptTexels_ + texels_, frameTexels_);
    // What earlier frames left may never be drawn again, so it does not count against a frame's first few glyphs.
    if (held < texelBudget * (frameTexels_ < texelStep ? 2 : 1)) return maxGlyphSide;
    return (largeGlyphSide >> std::min<std::size_t>((held - texelBudget) / texelStep, 5)) - 2;
}

const Glyph& GlyphCache::add(Draw::Impl& draw, text::Face& face, const text::Strike& strike, std::uint64_t key,
                             std::uint16_t glyph, int step) {
    if (glyphs_.size() * 2 >= slots_.size() || texels_ > maxTexels) forgetBefore(frame_);
    const int side = longestSide();
    isShort_ |= side < maxGlyphSide;
    text::Strike used = strike;
    const auto rasterize = [&](float shift, int maxSide) {
        if (strike.outline == 0) return face.rasterize(glyph, used.size, shift, used.rendering, maxSide, bitmap_);
        face.rasterizeOutline(glyph, used.size, shift, used.rendering, strike.outline * used.size / strike.size,
                              maxSide, bitmap_);
    };
    rasterize(float(step) / text::subpixelSteps, side);
    // One that is too large is made smaller, and magnified.
    while (bitmap_.refusedSide > 0 && used.size > 1) {
        used = {std::max(used.size * float(side - 2) / bitmap_.refusedSide, 1.0F), text::Rendering::Smooth};
        rasterize(0, used.size > 1 ? side : maxGlyphSide);
    }
    Glyph made;
    if (bitmap_.width > 0) {
        if (used.rendering == text::Rendering::Smooth) addBorder(bitmap_);
        const Filter filter = used.rendering == text::Rendering::Mono ? Filter::Nearest : Filter::Linear;
        const draw::Floats cells =
            draw::Floats{float(bitmap_.left), float(-bitmap_.top), float(bitmap_.width), float(bitmap_.height)} *
            (strike.size / used.size);
        made = {store(draw, filter), cells, bitmap_.colored ? 0xffffffU : 0, cells[2] * cells[3]};
    }
    glyphs_.push_back(std::move(made));
    slotFor(key) = {key, static_cast<std::uint32_t>(glyphs_.size() - 1)};
    return glyphs_.back();
}

// The frame holds the textures that it has drawn, so forgetting their glyphs would free nothing, and the next frame
// would most likely make them again.
void GlyphCache::forgetBefore(draw::Stamp frame) {
    const std::vector<Slot> slots = std::exchange(slots_, std::vector<Slot>(slots_.size()));
    std::vector<Glyph> glyphs = std::exchange(glyphs_, {});
    for (const Slot& slot : slots) {
        if (slot.key == 0 || glyphs[slot.glyph].image.cache[0].stamp < frame) continue;
        slotFor(slot.key) = {slot.key, static_cast<std::uint32_t>(glyphs_.size())};
        glyphs_.push_back(std::move(glyphs[slot.glyph]));
        if (glyphs_.size() * 4 >= slots_.size()) break;
    }
    pages_ = {};
    texels_ = keptTexels_ = 0;
    std::set<const draw::Surface*> kept;
    for (const Glyph& glyph : glyphs_)
        if (const draw::Surface* surface = glyph.image.surface.get(); surface && kept.insert(surface).second)
            keptTexels_ += std::size_t(surface->width) * surface->height;
}

// Glyphs are packed edge to edge, since filtering never leaves an image's region.
draw::Image GlyphCache::store(Draw::Impl& draw, Filter filter) {
    const auto newTexture = [&](int width, int height, std::span<const std::uint8_t> rgba) {
        texels_ += std::size_t(width) * height;
        frameTexels_ += std::size_t(width) * height;
        return draw.makeTexture("draw:text", width, height, rgba,
                                {.filter = filter, .wrap = Wrap::Clamp, .mipmaps = false, .premultiplied = true});
    };
    stbrp_rect rect{.w = bitmap_.width, .h = bitmap_.height};
    Texture texture;
    const int longer = std::max(rect.w, rect.h);
    const bool isLarge = longer > largeGlyphSide;
    if (const int side = isLarge ? largePageSide : pageSide; longer > side / 2) {
        texture = newTexture(rect.w, rect.h, bitmap_.rgba);
    } else {
        std::unique_ptr<Page>& page = pages_[isLarge ? 1 : 0][static_cast<int>(filter)];
        while (!page || !page->pack(rect)) page = std::make_unique<Page>(newTexture(side, side, {}), side);
        texture = page->texture;
        draw.fillTexture(texture, bitmap_.rgba, rect.x, rect.y, rect.w, rect.h);
    }
    return {.surface = texture.data()->surface, .x = rect.x, .y = rect.y, .width = rect.w, .height = rect.h};
}

}  // namespace corsac::api
