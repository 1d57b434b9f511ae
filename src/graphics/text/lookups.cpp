#include "text/lookups.hpp"

#include <hb-ot.h>

#include <algorithm>
#include <array>

namespace corsac::text {

namespace {

hb_face_t* tablesOf(const Face& face) { return hb_font_get_face(face.shaper()); }

// HarfBuzz does not tell a lookup's type, so that is read from the font. What lies past the table's end reads as 0.
class FontTable {
public:
    FontTable(const Face& face, const char* name)
        : blob_(hb_face_reference_table(tablesOf(face), hb_tag_from_string(name, -1)), hb_blob_destroy) {
        bytes_ = reinterpret_cast<const unsigned char*>(hb_blob_get_data(blob_.get(), &size_));
    }

    bool exists() const { return size_ > 0; }
    unsigned word(std::size_t at) const { return at + 2 <= size_ ? bytes_[at] << 8 | bytes_[at + 1] : 0; }

    // These are for GSUB and GPOS. The first gives the place of a lookup, which the others take.
    std::size_t lookup(std::size_t index) const { return word(8) + word(word(8) + 2 + 2 * index); }
    bool skipsBaseGlyphs(std::size_t lookup) const { return word(lookup + 2) & 2; }

    // Whether it only moves single glyphs, the first of a pair, or marks onto what they follow.
    bool isKerningOrMarks(std::size_t lookup) const {
        constexpr unsigned single = 1, pair = 2, markToBase = 4, markToMark = 6, extension = 9;
        return allSubtables(lookup, extension, [&](unsigned type, std::size_t subtable) {
            // A pair that has values for its second glyph keeps that glyph from starting the next pair.
            return type == single || (type == pair && word(subtable + 6) == 0) ||
                   (type >= markToBase && type <= markToMark);
        });
    }

    // If the lookup only makes ligatures, adds the first two glyphs of each, as `first << 16 | second`. It adds every
    // glyph but the first to `followers`.
    bool addLigatures(std::size_t lookup, std::unordered_set<std::uint32_t>& starts, hb_set_t* followers) const {
        constexpr unsigned ligature = 4, extension = 7;
        return allSubtables(lookup, extension, [&](unsigned type, std::size_t subtable) {
            if (type != ligature || word(subtable) != 1) return false;
            const std::vector<unsigned> firsts = covered(subtable + word(subtable + 2), word(subtable + 4));
            for (std::size_t i = 0; i < firsts.size(); ++i) {
                const std::size_t set = subtable + word(subtable + 6 + 2 * i);
                for (std::size_t k = 0; k < word(set); ++k) {
                    const std::size_t rule = set + word(set + 2 + 2 * k);
                    starts.insert(firsts[i] << 16 | word(rule + 4));
                    for (std::size_t n = 1; n < word(rule + 2); ++n) hb_set_add(followers, word(rule + 2 + 2 * n));
                }
            }
            return true;
        });
    }

private:
    // Calls `test(type, place)` for each. `extension` is the type that only points to the real one.
    bool allSubtables(std::size_t lookup, unsigned extension, const auto& test) const {
        for (std::size_t i = 0; i < word(lookup + 4); ++i) {
            const std::size_t at = lookup + word(lookup + 6 + 2 * i);
            const bool passes = word(lookup) == extension
                                    ? test(word(at + 2), at + (std::size_t{word(at + 4)} << 16 | word(at + 6)))
                                    : test(word(lookup), at);
            if (!passes) return false;
        }
        return true;
    }

    // The first glyphs of a coverage table, which is a list of glyphs or of ranges.
    std::vector<unsigned> covered(std::size_t coverage, std::size_t most) const {
        const bool hasRanges = word(coverage) == 2;
        std::vector<unsigned> glyphs;
        for (std::size_t i = 0; i < word(coverage + 2) && glyphs.size() < most; ++i) {
            const std::size_t at = coverage + 4 + (hasRanges ? 6 : 2) * i;
            for (unsigned glyph = word(at); glyph <= word(hasRanges ? at + 2 : at) && glyphs.size() < most; ++glyph)
                glyphs.push_back(glyph);
        }
        return glyphs;
    }

    std::unique_ptr<hb_blob_t, void (*)(hb_blob_t*)> blob_;
    const unsigned char* bytes_ = nullptr;
    unsigned size_ = 0;
};

// `scripts` ends with HB_TAG_NONE, or is null for all.
IndexSet substitutionsOf(const Face& face, const hb_tag_t* scripts, std::initializer_list<const char*> names) {
    std::vector<hb_tag_t> features;
    for (const char* name : names) features.push_back(hb_tag_from_string(name, -1));
    features.push_back(HB_TAG_NONE);
    IndexSet lookups = newIndexSet();
    hb_ot_layout_collect_lookups(tablesOf(face), HB_OT_TAG_GSUB, scripts, nullptr, features.data(), lookups.get());
    return lookups;
}

// Lookups can be told to skip marks and ligatures.
bool mayBeSkipped(const Face& face, std::uint32_t glyph) {
    return hb_ot_layout_get_glyph_class(tablesOf(face), glyph) > HB_OT_LAYOUT_GLYPH_CLASS_BASE_GLYPH;
}

}  // namespace

IndexSet newIndexSet() { return {hb_set_create(), hb_set_destroy}; }

bool isIdeographic(std::uint32_t script) {
    return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA;
}

IndexSet defaultSubstitutions(const Face& face) {
    constexpr hb_tag_t scripts[] = {HB_OT_TAG_DEFAULT_SCRIPT, HB_TAG('l', 'a', 't', 'n'), HB_TAG_NONE};
    return substitutionsOf(face, scripts,
                           {"rvrn", "ltra", "ltrm", "rand", "ccmp", "locl", "rlig", "calt", "clig", "liga", "rclt"});
}

Lookups::Lookups(const Run& run) {
    const Face& face = run.face;
    // Apple's and Graphite's tables hold state machines, and random alternates depend on all that came before.
    const auto has = [&](const char* name) { return FontTable(face, name).exists(); };
    understood_ = std::ranges::none_of(std::array{"morx", "mort", "kerx", "trak", "Silf"}, has) &&
                  FontTable(face, "kern").word(0) == 0 &&
                  hb_set_is_empty(substitutionsOf(face, nullptr, {"rand"}).get());
    if (!understood_) return;
    hasKernTable_ = has("kern");

    hb_segment_properties_t properties{};
    properties.direction = run.backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR;
    properties.script = static_cast<hb_script_t>(run.script);
    const IndexSet all = newIndexSet(), positionings = newIndexSet();
    const IndexSet fractions = substitutionsOf(face, nullptr, {"frac", "numr", "dnom"});
    hb_shape_plan_t* plan = hb_shape_plan_create_cached(tablesOf(face), &properties, nullptr, 0, nullptr);
    hb_ot_shape_plan_collect_lookups(plan, HB_OT_TAG_GSUB, all.get());
    hb_ot_shape_plan_collect_lookups(plan, HB_OT_TAG_GPOS, positionings.get());
    hb_shape_plan_destroy(plan);
    // The plan has these, but applies them only around a fraction slash.
    hb_set_subtract(fractions.get(), defaultSubstitutions(face).get());
    hb_set_subtract(all.get(), fractions.get());

    const FontTable gsub(face, "GSUB"), gpos(face, "GPOS");
    hb_set_t *const named = named_.get(), *const changed = changed_.get();
    for (hb_codepoint_t i = HB_SET_VALUE_INVALID; hb_set_next(all.get(), &i);) {
        understood_ &= !gsub.skipsBaseGlyphs(gsub.lookup(i));
        const bool makesLigatures = gsub.addLigatures(gsub.lookup(i), ligatureStarts_, named);
        if (!makesLigatures) hb_set_add(substitutions_.get(), i);
        hb_set_t* const read = makesLigatures ? inputs_.get() : named;
        hb_ot_layout_lookup_collect_glyphs(tablesOf(face), HB_OT_TAG_GSUB, i, read, read, read, changed);
    }
    for (hb_codepoint_t i = HB_SET_VALUE_INVALID; hb_set_next(positionings.get(), &i);) {
        understood_ &= !gpos.skipsBaseGlyphs(gpos.lookup(i));
        hb_set_t* const moved = gpos.isKerningOrMarks(gpos.lookup(i)) ? inputs_.get() : changed;
        if (moved == changed || isIdeographic(run.script))
            hb_ot_layout_lookup_collect_glyphs(tablesOf(face), HB_OT_TAG_GPOS, i, named, moved, named, nullptr);
    }
    hb_set_union(named, changed);
}

bool Lookups::isBarrier(const Face& face, std::uint32_t glyph) const {
    return !hb_set_has(named_.get(), glyph) && !mayBeSkipped(face, glyph);
}

bool Lookups::isInert(const Face& face, std::uint32_t glyph) const {
    return !hasKernTable_ && !hb_set_has(inputs_.get(), glyph) && isBarrier(face, glyph);
}

bool Lookups::addPlain(const Face& face, std::uint32_t glyph) {
    if (hb_set_has(changed_.get(), glyph) || mayBeSkipped(face, glyph)) return false;
    // No substitution makes a plain glyph, so one that can apply to them adds to their closure.
    const IndexSet closure = newIndexSet();
    hb_set_set(closure.get(), plain_.get());
    hb_set_add(closure.get(), glyph);
    const unsigned count = hb_set_get_population(closure.get());
    hb_ot_layout_lookups_substitute_closure(tablesOf(face), substitutions_.get(), closure.get());
    if (hb_set_get_population(closure.get()) != count) return false;
    hb_set_add(plain_.get(), glyph);
    return true;
}

}  // namespace corsac::text
