#pragma once

// What a face's OpenType lookups can and cannot do, which says where text may be shaped in pieces.

#include "text/run_shaper.hpp"

#include <unordered_set>

struct hb_set_t;

namespace corsac::text {

// Of glyphs or of lookups.
using IndexSet = std::unique_ptr<hb_set_t, void (*)(hb_set_t*)>;
IndexSet newIndexSet();

// Whether it is one of the scripts of Chinese and Japanese, which have no spaces.
bool isIdeographic(std::uint32_t script);

// The substitutions that are on by default in Latin text, and in text with no script.
IndexSet defaultSubstitutions(const Face& face);

// The lookups that shape a run's face, script and direction, if the run has no fraction slash.
//
// Kerning is pairwise: what it adds to a glyph depends on one neighbour alone, and adds up. Every other lookup that
// reads several glyphs is called contextual here.
class Lookups {
public:
    explicit Lookups(const Run& run);

    // False for a face with tables or flags whose reach is not known. The other methods then mean nothing.
    bool areUnderstood() const { return understood_; }
    // Whether nothing but kerning reads, changes or skips the glyph, whatever is beside it. It may start a
    // ligature, which shows in the shape of the text that follows it.
    bool isBarrier(const Face& face, std::uint32_t glyph) const;
    // Whether not even kerning or a ligature starts at a barrier. It is only for an ideographic script.
    bool isInert(const Face& face, std::uint32_t glyph) const;
    // Adds the glyph to the plain ones, unless a string of those could then meet with anything but kerning and
    // ligatures.
    bool addPlain(const Face& face, std::uint32_t glyph);
    bool startsLigature(std::uint32_t first, std::uint32_t second) const {
        return ligatureStarts_.contains(first << 16 | second);
    }

private:
    bool understood_ = true;
    bool hasKernTable_ = false;
    IndexSet substitutions_ = newIndexSet();  // other than ligatures
    std::unordered_set<std::uint32_t> ligatureStarts_;
    // Glyphs: those that contextual lookups and substitutions name, except as the start of a ligature,
    // and those that they make or move.
    IndexSet named_ = newIndexSet(), changed_ = newIndexSet();
    IndexSet inputs_ = newIndexSet();  // of ligatures and kerning
    IndexSet plain_ = newIndexSet();
};

}  // namespace corsac::text
