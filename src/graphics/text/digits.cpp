#include "text/digits.hpp"

#include "text/lookups.hpp"

#include <hb-ot.h>

#include <algorithm>
#include <cmath>

namespace corsac::text {

namespace {

// Whether a substitution that is on by default reads or makes one of the glyphs.
bool substitutes(const Face& face, std::span<const std::uint16_t> glyphs) {
    if (face.bitmap()) return false;
    const IndexSet lookups = defaultSubstitutions(face), touched = newIndexSet();
    hb_set_t* const all = touched.get();
    for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups.get(), &lookup);)
        hb_ot_layout_lookup_collect_glyphs(hb_font_get_face(face.shaper()), HB_OT_TAG_GSUB, lookup, all, all, all, all);
    return std::ranges::any_of(glyphs, [&](std::uint16_t glyph) { return hb_set_has(all, glyph); });
}

// Where the glyphs lie with the digit on each side of every printable character, and of itself with no letter near.
std::vector<float> spacingAround(char digit, Faces faces) {
    std::string text{digit};
    for (char other = ' '; other <= '~'; ++other) text += {other, digit};
    text += '\n';
    for (char other = ' '; other < 'A'; ++other) text += {digit, other};
    Typesetter typesetter(Reuse::Nothing);
    std::vector<float> places;
    for (const PlacedGlyph& glyph : typesetter.layOut(text + digit, faces, INFINITY).glyphs)
        places.insert(places.end(), {glyph.x, glyph.y});
    return places;
}

}  // namespace

bool Digits::areAlike(Faces faces) {
    const Face& face = *faces[0];
    for (int digit = 0; digit < 10; ++digit) glyphs_[digit] = face.glyphFor('0' + digit);
    if (std::ranges::count(glyphs_, 0) || substitutes(face, glyphs_)) return false;
    for (char other = ' '; other <= '~'; ++other)
        if (other != '0' && face.glyphFor(other) == glyphs_[0]) return false;
    const std::vector<float> spacing = spacingAround('0', faces);
    for (char digit = '1'; digit <= '9'; ++digit)
        if (spacingAround(digit, faces) != spacing) return false;
    return true;
}

std::string_view Digits::zeroed(std::string_view text, Faces faces) {
    changed_ = false;
    if (alike_ == false) return text;
    if (zeroed_.size() < text.size()) zeroed_.resize(text.size()), taken_.resize(text.size());
    char* out = zeroed_.data();
    std::uint16_t* taken = taken_.data();
    bool printable = true;
    for (const char character : text) {
        const auto digit = static_cast<unsigned char>(character - '0');
        *out++ = digit < 10 ? '0' : character;
        if (digit < 10) *taken++ = digit;
        printable &= static_cast<unsigned char>(character - ' ') <= '~' - ' ' || character == '\n';
    }
    // Other text may be reordered, or join a digit to its neighbour.
    if (taken == taken_.data() || !printable) return text;
    if (!alike_) alike_ = areAlike(faces);
    changed_ = *alike_;
    return changed_ ? std::string_view(zeroed_.data(), text.size()) : text;
}

Layout Digits::restored(const Layout& layout) {
    if (!changed_) return layout;
    restored_.assign(layout.glyphs.begin(), layout.glyphs.end());
    const std::uint16_t* digit = taken_.data();
    for (PlacedGlyph& placed : restored_)
        if (placed.glyph == glyphs_[0] && placed.face == 0) placed.glyph = glyphs_[*digit++];
    return {layout.lines, restored_};
}

}  // namespace corsac::text
