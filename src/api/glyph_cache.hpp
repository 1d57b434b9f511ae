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
    float fullTexels = 0;    // those that it would have had, if memory were not short
};

// The glyphs that one Draw has rasterised. All but the largest are packed into textures small enough for the renderer's
// atlas, so text batches with everything else. When it is full it keeps only the glyphs that the frame has drawn.
// If those alone take too much memory, further ones are made coarser until they no longer do.
class GlyphCache {
public:
    GlyphCache();
    ~GlyphCache();

    // The part of a glyph's key that all of a strike's share.
    static std::uint64_t keyOf(const text::Strike& strike) {
        return std::uint64_t(text::outlineNumber(strike.outline)) << 36 |
               std::uint64_t(std::lround(strike.size * 64)) << 20 | std::uint64_t(strike.rendering) << 18;
    }

    static std::uint64_t keyOf(const text::Face& face, std::uint64_t strikeKey, std::uint16_t glyph, int step) {
        return std::uint64_t{face.id()} << 44 | strikeKey | step << 16 | glyph;
    }

    // Call it before drawing any text in a frame.
    void enter(draw::Stamp frame) {
        if (frame != frame_) [[unlikely]]
            startFrame(frame);
    }
    // Results last until the next call.
    const Glyph* find(std::uint64_t key) {
        const Slot& slot = slotFor(key);
        return slot.key == key ? &glyphs_[slot.glyph] : nullptr;
    }
    const Glyph& add(Draw::Impl& draw, text::Face& face, const text::Strike& strike, std::uint64_t key,
                     std::uint16_t glyph, int step);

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
    void startFrame(draw::Stamp frame);
    int longestSide() const;
    void forgetBefore(draw::Stamp frame);
    draw::Image store(Draw::Impl& draw, Filter filter);

    std::vector<Slot> slots_;  // open addressing, at most half full
    std::vector<Glyph> glyphs_;
    std::array<std::array<std::unique_ptr<Page>, 2>, 2> pages_;  // those being filled, by size and then by Filter
    std::size_t texels_ = 0;                                     // made since it was last full
    std::size_t keptTexels_ = 0;                                 // of the textures that it kept then
    std::size_t frameTexels_ = 0;                                // made in this frame
    draw::Stamp frame_ = 0;
    bool isShort_ = false;  // it has reached its budget
    text::GlyphBitmap bitmap_;
};

}  // namespace corsac::api
