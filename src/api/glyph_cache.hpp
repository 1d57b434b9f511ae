#pragma once

#include "frame/image.hpp"
#include "frame/lanes.hpp"
#include "text/placement.hpp"

#include <corsac/draw.hpp>

namespace corsac::api {

struct Glyph {
    draw::Image image;       // with no surface if the glyph is blank
    draw::Floats cells{};    // its left, top, width and height, in pixels right and down from its origin
    std::uint32_t tint = 0;  // the bits to set in the text's colour: a coloured glyph takes only its alpha
};

// The glyphs that one Draw has rasterised. All but the largest are packed into textures small enough for the renderer's
// atlas, so text batches with everything else. When it is full it keeps only the glyphs that the frame has drawn.
class GlyphCache {
public:
    GlyphCache();
    ~GlyphCache();

    // The part of a glyph's key that all of a strike's share.
    static std::uint64_t keyOf(const text::Strike& strike) {
        return std::uint64_t(std::lround(strike.size * 64)) << 20 | std::uint64_t(strike.rendering) << 18;
    }

    // The result lasts until the next call.
    const Glyph& find(Draw::Impl& draw, text::Face& face, const text::Strike& strike, std::uint64_t strikeKey,
                      std::uint16_t glyph, int step) {
        const std::uint64_t key = std::uint64_t{face.id()} << 36 | strikeKey | step << 16 | glyph;
        if (const Slot& slot = slotFor(key); slot.key == key) [[likely]]
            return glyphs_[slot.glyph];
        return add(draw, face, strike, key, glyph, step);
    }

private:
    struct Page;
    struct Slot {
        std::uint64_t key = 0;  // 0 is a free slot
        std::uint32_t glyph = 0;
    };
    static constexpr int slotBits = 15;

    Slot& slotFor(std::uint64_t key) {
        std::size_t i = key * 0x9E3779B97F4A7C15ULL >> (64 - slotBits);
        while (slots_[i].key != key && slots_[i].key != 0) i = (i + 1) % (1 << slotBits);
        return slots_[i];
    }
    const Glyph& add(Draw::Impl& draw, text::Face& face, const text::Strike& strike, std::uint64_t key,
                     std::uint16_t glyph, int step);
    void forgetBefore(draw::Stamp frame);
    draw::Image store(Draw::Impl& draw, Filter filter);

    std::vector<Slot> slots_;  // open addressing, at most half full
    std::vector<Glyph> glyphs_;
    std::array<std::array<std::unique_ptr<Page>, 2>, 2> pages_;  // those being filled, by size and then by Filter
    std::size_t texels_ = 0;                                     // made since it was last full
    text::GlyphBitmap bitmap_;
};

}  // namespace corsac::api
