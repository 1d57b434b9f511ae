#pragma once

#include "text/run_shaper.hpp"

#include <optional>

namespace corsac::text {

// The glyphs of words that have been shaped. It forgets them all when it is full.
class WordCache {
public:
    static constexpr std::size_t longestWord = 40;

    // The result lasts until the next `add`.
    std::optional<std::span<const ShapedGlyph>> find(std::u32string_view word) const;
    // The word is not empty, and has not been added.
    void add(std::u32string_view word, std::span<const ShapedGlyph> glyphs);

private:
    struct Slot {
        std::uint32_t hash = 0, firstCharacter = 0, firstGlyph = 0;
        std::uint16_t length = 0, glyphCount = 0;  // a free slot has no length
    };

    void insert(const Slot& slot);

    std::vector<Slot> slots_;  // open addressing, at most half full
    std::size_t count_ = 0;
    std::u32string characters_;
    std::vector<ShapedGlyph> glyphs_;
};

}  // namespace corsac::text
