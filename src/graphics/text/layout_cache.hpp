#pragma once

#include "text/layout.hpp"

#include <optional>

namespace corsac::text {

// Remembers the layouts in recent use, in bounded memory.
//
// New layouts are appended to the young of two generations. When that is full it becomes the old one, whose arrays are
// emptied to be the young. A layout found in the old is copied to the young, so whatever is still drawn survives.
class LayoutCache {
public:
    static constexpr std::size_t generationBytes = 4 << 20;

    // Results last until the next call.
    std::optional<Layout> find(std::string_view text, float width);
    Layout add(std::string_view text, float width, const Layout& layout);

    std::size_t bytes() const { return young_.bytes() + old_.bytes(); }

private:
    struct Entry {
        std::uint32_t firstByte, byteCount, firstLine, lineCount, firstGlyph, glyphCount;
        float width;
        std::uint32_t next = 0;  // the entry that was found after it last time, counted as in Slot
    };
    struct Slot {
        std::uint32_t hash = 0;
        std::uint32_t entry = 0;  // counted from 1; 0 is a free slot
    };

    class Generation {
    public:
        // Games draw their labels in much the same order in each frame, and this needs no look in the table.
        std::optional<Layout> findNext(std::string_view text, float width);
        std::optional<Layout> find(std::uint32_t hash, std::string_view text, float width);
        Layout add(std::uint32_t hash, std::string_view text, float width, const Layout& layout);
        void clear();
        std::size_t bytes() const;

    private:
        bool matches(std::uint32_t entry, std::string_view text, float width) const;
        Layout use(std::uint32_t entry);
        void insert(Slot slot);

        std::vector<Slot> slots_;  // open addressing; a power of two, at most half full
        std::vector<Entry> entries_;
        std::uint32_t last_ = 0;
        std::string text_;
        std::vector<Line> lines_;
        std::vector<PlacedGlyph> glyphs_;
    };

    Generation young_, old_;
};

}  // namespace corsac::text
