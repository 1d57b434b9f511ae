#include "text/shaper.hpp"

#include "text/bitmap_font.hpp"

#include <fribidi.h>
#include <hb.h>

#include <algorithm>
#include <array>
#include <new>
#include <utility>

namespace corsac::text {

namespace {

constexpr char32_t firstRightToLeft = 0x590;
constexpr char32_t zeroWidthJoiner = 0x200D, wordJoiner = 0x2060, emojiStyle = 0xFE0F;

// HarfBuzz takes quadratic time over a run of invisible characters, so long runs are cut, at a space if one comes.
constexpr std::size_t longRun = 256, longestRun = 512;
constexpr std::size_t mostWordShapers = 32, traitSlots = 1 << 13;

hb_unicode_funcs_t* unicode() { return hb_unicode_funcs_get_default(); }

bool isControl(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }

// Characters that steer shaping and have no glyph of their own.
bool isInvisible(char32_t c) {
    return (c >= 0xFE00 && c <= emojiStyle) || (c >= 0xE0100 && c <= 0xE01EF) ||
           hb_unicode_general_category(unicode(), c) == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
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
    const hb_script_t script = hb_unicode_script(unicode(), c);
    return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

const std::array<hb_script_t, alphabetsEnd>& scriptsOfAlphabets() {
    static const auto scripts = [] {
        std::array<hb_script_t, alphabetsEnd> all{};
        for (char32_t c = 0; c < alphabetsEnd; ++c) all[c] = scriptOf(c);
        return all;
    }();
    return scripts;
}

// Gives nothing unless the paragraph is of one alphabet, and the face has all of it. Most are, and are then one run.
std::optional<std::uint32_t> onlyScriptOf(std::span<const char32_t> paragraph, const Face& face) {
    const auto& known = scriptsOfAlphabets();
    const auto isCommon = [&](char32_t c) { return c < alphabetsEnd && known[c] == HB_SCRIPT_COMMON; };
    const auto first = std::ranges::find_if_not(paragraph, isCommon);
    const hb_script_t script =
        first == paragraph.end() ? HB_SCRIPT_COMMON : known[std::min<char32_t>(*first, alphabetsEnd - 1)];
    bool isAlone = true;
    for (const char32_t c : paragraph) {
        if (c >= alphabetsEnd) return std::nullopt;
        isAlone &= face.has(c) & ((known[c] == script) | (known[c] == HB_SCRIPT_COMMON));
    }
    return isAlone ? std::optional<std::uint32_t>(script) : std::nullopt;
}

// A font of pictures has one glyph for each character, and kerning.
void shapePictures(const Run& run, const BitmapFont& font, GlyphList& glyphs) {
    for (std::size_t i = run.begin; i < run.end; ++i) {
        const char32_t character = run.paragraph[i];
        if (character >= 0xAD && isInvisible(character)) continue;
        const bool kerns = i + 1 < run.paragraph.size() && !run.backwards;
        const std::uint16_t glyph = font.glyphFor(character);
        *glyphs.add(1) = {.advance = font.glyphs[glyph].advance +
                                     (kerns ? font.kerningOf(character, run.paragraph[i + 1]) : 0),
                          .cluster = static_cast<std::uint32_t>(i),
                          .glyph = glyph};
    }
}

}  // namespace

std::span<const char32_t> Shaper::decode(std::string_view utf8) {
    if (characters_.size() < utf8.size()) characters_.resize(utf8.size());
    // HarfBuzz takes over at the first character that is rare, or may be invalid.
    std::size_t count = 0, at = 0;
    const auto byte = [&](std::size_t i) -> char32_t { return i < utf8.size() ? std::uint8_t(utf8[i]) : 0; };
    for (char32_t* out = characters_.data(); at < utf8.size(); ++count) {
        if (byte(at) < 0x80) {
            out[count] = byte(at++);
        } else if (byte(at) >= 0xC2 && byte(at) < 0xE0 && byte(at + 1) >> 6 == 2) {
            out[count] = (byte(at) & 0x1F) << 6 | (byte(at + 1) & 0x3F);
            at += 2;
        } else if (byte(at) > 0xE0 && byte(at) < 0xED && byte(at + 1) >> 6 == 2 && byte(at + 2) >> 6 == 2) {
            out[count] = (byte(at) & 0xF) << 12 | (byte(at + 1) & 0x3F) << 6 | (byte(at + 2) & 0x3F);
            at += 3;
        } else {
            count += whole_.decode(utf8.substr(at), out + count);
            break;
        }
    }
    const std::span<char32_t> decoded(characters_.data(), count);
    for (char32_t& c : decoded)
        if (isControl(c) && c != '\t' && c != '\n' && c != '\r') c = wordJoiner;
    return decoded;
}

std::span<ShapedGlyph> Shaper::shape(std::span<const char32_t> paragraph, Faces faces, std::span<const Styled> styles) {
    glyphs_.clear();
    const std::optional<std::uint32_t> script = styles.empty() ? onlyScriptOf(paragraph, *faces[0]) : std::nullopt;
    hasRightToLeft_ = false;
    if (!script) {
        traits_.resize(traitSlots);
        findLevels(paragraph);
        findScripts(paragraph);
        styles.empty() ? chooseFaces(paragraph, faces) : chooseFaces(paragraph, faces, styles);
    }
    const auto isLike = [&](std::size_t a, std::size_t b) {
        return script || (levels_[a] == levels_[b] && scripts_[a] == scripts_[b] && faces_[a] == faces_[b] &&
                          (styles.empty() || !styles[b].startsRun));
    };
    for (std::size_t begin = 0, end = 0; begin < paragraph.size(); begin = end) {
        end = std::min(begin + (script ? longRun : 1), paragraph.size());
        while (end < paragraph.size() && isLike(begin, end) &&
               (end - begin < longRun || (end - begin < longestRun && paragraph[end - 1] != ' ')))
            ++end;
        const std::uint8_t face = script ? 0 : faces_[begin], level = script ? 0 : levels_[begin];
        shapeRun({paragraph, begin, end, *faces[face], script ? *script : scripts_[begin], (level & 1) != 0}, face,
                 level);
    }
    return glyphs_.all();
}

inline Shaper::Traits& Shaper::traitsOf(char32_t character) {
    Traits& traits = traits_[character % traitSlots];
    if (traits.character != character) [[unlikely]]
        traits = {.character = character,
                  .script = scriptOf(character),
                  .bidiType = fribidi_get_bidi_type(character),
                  .combines = continuesCluster(' ', character)};
    return traits;
}

void Shaper::findLevels(std::span<const char32_t> paragraph) {
    levels_.assign(paragraph.size(), 0);
    if (std::ranges::all_of(paragraph, [](char32_t c) { return c < firstRightToLeft; })) return;
    const auto* text = reinterpret_cast<const FriBidiChar*>(paragraph.data());
    const auto length = static_cast<FriBidiStrIndex>(paragraph.size());
    bidiTypes_.resize(length);
    bool isMixed = false;
    for (std::size_t i = 0; i < paragraph.size(); ++i) {
        const FriBidiCharType type = bidiTypes_[i] = traitsOf(paragraph[i]).bidiType;
        hasRightToLeft_ |= FRIBIDI_IS_RTL(type) != 0;
        isMixed |= type == FRIBIDI_TYPE_LTR || FRIBIDI_IS_NUMBER(type) || FRIBIDI_IS_EXPLICIT_OR_BN(type) ||
                   FRIBIDI_IS_ISOLATE(type) || type == FRIBIDI_TYPE_BS;
    }
    if (!hasRightToLeft_) return;
    // Marks and punctuation among right-to-left letters all take their level.
    if (!isMixed) return levels_.assign(paragraph.size(), 1);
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
    std::size_t unsettled = 0;
    for (std::size_t i = 0; i < paragraph.size(); ++i) {
        const auto script = static_cast<hb_script_t>(traitsOf(paragraph[i]).script);
        scripts_[i] = current = script == HB_SCRIPT_COMMON ? current : script;
        unsettled += current == HB_SCRIPT_COMMON ? 1 : 0;
    }
    if (unsettled < paragraph.size()) std::fill_n(scripts_.begin(), unsettled, scripts_[unsettled]);
}

void Shaper::chooseFaces(std::span<const char32_t> paragraph, Faces faces) {
    faces_.assign(paragraph.size(), 0);
    const auto isInFirst = [&first = *faces[0]](char32_t c) { return c < alphabetsEnd && first.has(c); };
    if (std::ranges::all_of(paragraph, isInFirst)) return;
    if (!std::ranges::equal(faces, faceIds_, {}, &Face::id)) {
        faceIds_.clear();
        for (const std::shared_ptr<Face>& face : faces) faceIds_.push_back(face->id());
        ++faceList_;
    }
    const auto faceOf = [&](std::span<const char32_t> cluster) {
        if (cluster.size() > 1) return faceFor(cluster, faces);
        Traits& traits = traitsOf(cluster[0]);
        if (std::exchange(traits.faceList, faceList_) != faceList_) traits.face = faceFor(cluster, faces);
        return traits.face;
    };
    const auto continues = [&](char32_t previous, char32_t c) {
        return previous == zeroWidthJoiner ? continuesCluster(previous, c) : traitsOf(c).combines;
    };
    for (std::size_t begin = 0, end = 1; end <= paragraph.size(); ++end) {
        if (end < paragraph.size() && continues(paragraph[end - 1], paragraph[end])) continue;
        const std::uint8_t face = faceOf(paragraph.subspan(begin, end - begin));
        while (begin < end) faces_[begin++] = face;
    }
}

void Shaper::chooseFaces(std::span<const char32_t> paragraph, Faces faces, std::span<const Styled> styles) {
    faces_.resize(paragraph.size());
    for (std::size_t begin = 0, end = 1; end <= paragraph.size(); ++end) {
        if (end < paragraph.size() && continuesCluster(paragraph[end - 1], paragraph[end])) continue;
        const Styled& style = styles[begin];
        const std::uint8_t face =
            faceFor(paragraph.subspan(begin, end - begin), faces.subspan(style.firstFace, style.faceCount));
        while (begin < end) faces_[begin++] = style.firstFace + face;
    }
}

WordShaper& Shaper::wordShaperFor(const Run& run) {
    const std::tuple key{run.face.id(), run.script, run.backwards};
    // Those of faces that are gone are dropped with the rest.
    if (wordShapers_.size() >= mostWordShapers && !wordShapers_.contains(key)) wordShapers_.clear();
    return wordShapers_[key];
}

void Shaper::shapeRun(const Run& run, std::uint8_t face, std::uint8_t level) {
    const std::size_t first = glyphs_.size();
    if (const BitmapFont* font = run.face.bitmap()) {
        shapePictures(run, *font, glyphs_);
    } else if (reuse_ == Reuse::Nothing || !wordShaperFor(run).shape(run, whole_, glyphs_)) {
        glyphs_.truncate(first);
        whole_.shape(run, glyphs_);
    }
    const float ems = run.face.emsPerUnit();
    for (ShapedGlyph& glyph : glyphs_.all().subspan(first)) {
        glyph.advance *= ems, glyph.offsetX *= ems, glyph.offsetY *= ems;
        glyph.face = face, glyph.level = level;
    }
}

}  // namespace corsac::text
