#include "text/shaper.hpp"

#include <fribidi.h>
#include <hb.h>

#include <algorithm>
#include <new>

namespace corsac::text {

namespace {

constexpr char32_t firstCombining = 0x300, firstRightToLeft = 0x590;
constexpr char32_t zeroWidthJoiner = 0x200D, wordJoiner = 0x2060, emojiStyle = 0xFE0F;

// HarfBuzz takes quadratic time over a run of invisible characters, so long runs are cut, at a space if one comes.
constexpr std::size_t longRun = 256, longestRun = 512;

hb_unicode_funcs_t* unicode() { return hb_unicode_funcs_get_default(); }

bool isControl(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }

// Characters that steer shaping and have no glyph of their own.
bool isInvisible(char32_t c) {
    return (c >= 0xFE00 && c <= emojiStyle) || (c >= 0xE0100 && c <= 0xE01EF) ||
           hb_unicode_general_category(unicode(), c) == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

// Whether `c` must come from the same face as the character before it.
bool continuesCluster(char32_t previous, char32_t c) {
    if (c < firstCombining) return false;
    const bool skinTone = c >= 0x1F3FB && c <= 0x1F3FF;
    if (previous == zeroWidthJoiner || skinTone) return true;
    switch (hb_unicode_general_category(unicode(), c)) {
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT:
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK: return true;
    default: return false;
    }
}

bool covers(const Face& face, std::span<const char32_t> cluster) {
    hb_codepoint_t composed = 0;
    if (cluster.size() == 2 && hb_unicode_compose(unicode(), cluster[0], cluster[1], &composed) && face.has(composed))
        return true;
    return std::ranges::all_of(cluster, [&](char32_t c) { return face.has(c) || isInvisible(c); });
}

std::uint8_t faceFor(std::span<const char32_t> cluster, Faces faces) {
    const bool wantsColor = cluster.size() > 1 && cluster[1] == emojiStyle;
    for (std::size_t i = 0; wantsColor && i < faces.size(); ++i)
        if (faces[i]->colored() && covers(*faces[i], cluster)) return i;
    for (std::size_t i = 0; cluster.size() > 1 && i < faces.size(); ++i)
        if (covers(*faces[i], cluster)) return i;
    for (std::size_t i = 0; i < faces.size(); ++i)
        if (faces[i]->has(cluster[0])) return i;
    return 0;
}

hb_script_t scriptOf(char32_t c) {
    if (c < 0x80) return (c | 0x20) - 'a' < 26 ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON;
    const hb_script_t script = hb_unicode_script(unicode(), c);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

}  // namespace

Shaper::Shaper() : buffer_(hb_buffer_create(), hb_buffer_destroy) {
    hb_buffer_set_flags(buffer_.get(), HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
}

std::span<const char32_t> Shaper::decode(std::string_view utf8) {
    hb_buffer_clear_contents(buffer_.get());
    hb_buffer_add_utf8(buffer_.get(), utf8.data(), static_cast<int>(utf8.size()), 0, -1);
    unsigned count = 0;
    const hb_glyph_info_t* decoded = hb_buffer_get_glyph_infos(buffer_.get(), &count);
    characters_.resize(count);
    for (unsigned i = 0; i < count; ++i) {
        const char32_t c = decoded[i].codepoint;
        characters_[i] = isControl(c) && c != '\t' && c != '\n' && c != '\r' ? wordJoiner : c;
    }
    return characters_;
}

std::span<ShapedGlyph> Shaper::shape(std::span<const char32_t> paragraph, Faces faces) {
    glyphs_.clear();
    findLevels(paragraph);
    findScripts(paragraph);
    chooseFaces(paragraph, faces);
    for (std::size_t begin = 0, end = 1; end <= paragraph.size(); ++end) {
        const bool cut = end - begin >= (paragraph[end - 1] == ' ' ? longRun : longestRun);
        if (end < paragraph.size() && !cut && levels_[end] == levels_[begin] && scripts_[end] == scripts_[begin] &&
            faces_[end] == faces_[begin])
            continue;
        shapeRun(paragraph, begin, end, *faces[faces_[begin]]);
        begin = end;
    }
    return glyphs_;
}

void Shaper::findLevels(std::span<const char32_t> paragraph) {
    levels_.assign(paragraph.size(), 0);
    if (std::ranges::all_of(paragraph, [](char32_t c) { return c < firstRightToLeft; })) return;
    const auto* text = reinterpret_cast<const FriBidiChar*>(paragraph.data());
    const auto length = static_cast<FriBidiStrIndex>(paragraph.size());
    bidiTypes_.resize(length);
    fribidi_get_bidi_types(text, length, bidiTypes_.data());
    if (std::ranges::none_of(bidiTypes_, [](FriBidiCharType type) { return FRIBIDI_IS_RTL(type); })) return;
    brackets_.resize(length);
    fribidi_get_bracket_types(text, length, bidiTypes_.data(), brackets_.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (!fribidi_get_par_embedding_levels_ex(bidiTypes_.data(), brackets_.data(), length, &direction, levels_.data()))
        throw std::bad_alloc();
}

// Digits, spaces and punctuation take the script before them, or else the one after them.
void Shaper::findScripts(std::span<const char32_t> paragraph) {
    scripts_.resize(paragraph.size());
    hb_script_t current = HB_SCRIPT_COMMON;
    for (std::size_t i = 0; i < paragraph.size(); ++i) {
        if (const hb_script_t script = scriptOf(paragraph[i]); script != HB_SCRIPT_COMMON) {
            if (current == HB_SCRIPT_COMMON) std::fill_n(scripts_.begin(), i, script);
            current = script;
        }
        scripts_[i] = current;
    }
}

void Shaper::chooseFaces(std::span<const char32_t> paragraph, Faces faces) {
    faces_.resize(paragraph.size());
    for (std::size_t begin = 0, end = 1; end <= paragraph.size(); ++end) {
        if (end < paragraph.size() && continuesCluster(paragraph[end - 1], paragraph[end])) continue;
        const std::uint8_t face = faceFor(paragraph.subspan(begin, end - begin), faces);
        while (begin < end) faces_[begin++] = face;
    }
}

void Shaper::shapeRun(std::span<const char32_t> paragraph, std::size_t begin, std::size_t end, const Face& face) {
    hb_buffer_t* buffer = buffer_.get();
    const bool backwards = levels_[begin] & 1;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, reinterpret_cast<const hb_codepoint_t*>(paragraph.data()),
                             static_cast<int>(paragraph.size()), begin, static_cast<int>(end - begin));
    hb_buffer_set_script(buffer, static_cast<hb_script_t>(scripts_[begin]));
    hb_buffer_set_direction(buffer, backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_shape(face.shaper(), buffer, nullptr, 0);
    if (backwards) hb_buffer_reverse(buffer);

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    const auto ems = [&](hb_position_t units) { return static_cast<float>(units) * face.emsPerUnit(); };
    for (unsigned i = 0; i < count; ++i)
        glyphs_.push_back({ems(positions[i].x_advance), ems(positions[i].x_offset), ems(positions[i].y_offset),
                           infos[i].cluster, static_cast<std::uint16_t>(infos[i].codepoint), faces_[begin],
                           static_cast<std::uint8_t>(levels_[begin])});
}

}  // namespace corsac::text
