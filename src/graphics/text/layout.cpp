#include "text/layout.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::text {

namespace {

constexpr char32_t softHyphen = 0xAD;

// Rule L2 of Unicode's bidirectional algorithm.
void putInVisualOrder(std::span<ShapedGlyph> glyphs) {
    int highest = 0;
    for (const ShapedGlyph& glyph : glyphs) highest = std::max<int>(highest, glyph.level);
    for (int level = highest; level > 0; --level) {
        const auto inRun = [level](const ShapedGlyph& glyph) { return glyph.level >= level; };
        for (auto end = glyphs.begin(); end != glyphs.end();) {
            const auto begin = std::find_if(end, glyphs.end(), inRun);
            end = std::find_if_not(begin, glyphs.end(), inRun);
            std::reverse(begin, end);
        }
    }
}

}  // namespace

inline float Typesetter::advance(const ShapedGlyph& glyph, float pen) const {
    return paragraph_[glyph.cluster] == '\t' ? tabAdvance(pen) : glyph.advance;
}

// A mark that sits on a space has the space's cluster, but no advance.
inline bool Typesetter::isBlank(const ShapedGlyph& glyph) const {
    const char32_t c = paragraph_[glyph.cluster];
    return (c == '\t') | (((c == ' ') | (c == 0x3000)) & (glyph.advance != 0));
}

Layout Typesetter::layOut(std::string_view utf8, Faces faces, float width) {
    details_ = nullptr;
    return layOut(shaper_.decode(utf8), utf8.find('\t') != std::string_view::npos, faces, width);
}

Layout Typesetter::layOut(std::span<const char32_t> text, bool hasTabs, Faces faces, float width) {
    faces_ = faces;
    hasTabs_ = hasTabs;
    lines_.clear();
    glyphCount_ = 0;
    for (auto begin = text.begin();;) {
        const auto end = std::find_if(begin, text.end(), endsParagraph);
        paragraph_ = {begin, end};
        paragraphStart_ = begin - text.begin();
        addParagraph(width);
        if (details_) noteParagraphEnd();
        if (end == text.end()) return {lines_, std::span(glyphs_).first(glyphCount_)};
        begin = end + 1;
        if (*end == '\r' && begin != text.end() && *begin == '\n') ++begin;
    }
}

void Typesetter::addParagraph(float width) {
    std::span<ShapedGlyph> rest = details_ ? shapeStyled() : shaper_.shape(paragraph_, faces_);
    if (rest.empty() || std::isinf(width)) return addLine(rest, false);

    breaks_.find(paragraph_);
    while (!rest.empty()) {
        const std::size_t end = lineEnd(rest, width);
        std::size_t kept = end;
        const bool wrapped = end < rest.size();
        float pen = 0;
        if (!wrapped)
            for (const ShapedGlyph& glyph : rest) pen += advance(glyph, pen);
        if (wrapped || pen > width)
            while (kept > 0 && isBlank(rest[kept - 1])) --kept;
        for (std::size_t i = kept; details_ && i < end; ++i) startsCluster_[paragraphStart_ + rest[i].cluster] = true;
        addLine(rest.first(kept), wrapped && paragraph_[std::max(rest[end].cluster, 1u) - 1] == softHyphen);
        rest = rest.subspan(end);
    }
}

// How many glyphs go on the next line: up to the last break that fits, else the last cluster that fits, else one
// cluster. Blanks may hang past the end.
std::size_t Typesetter::lineEnd(std::span<const ShapedGlyph> glyphs, float width) const {
    // Text wrapped at its own measured width must still fit, whatever rounding did.
    const float limit = width * (1 + 1e-5f);
    std::size_t lastBreak = 0, lastCluster = 0;
    float pen = 0;
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        if (i > 0 && glyphs[i].cluster > glyphs[i - 1].cluster) {
            const std::size_t before = glyphs[i].cluster - 1;
            const float hyphen = paragraph_[before] == softHyphen ? hyphenAfter(before).advance : 0;
            if (hyphen == 0 || pen + hyphen <= limit || lastCluster == 0) {
                lastCluster = i;
                if (breaks_.isAllowedAfter(before)) lastBreak = i;
            }
        }
        pen += advance(glyphs[i], pen);
        if (pen > limit && lastCluster > 0 && !isBlank(glyphs[i])) return lastBreak > 0 ? lastBreak : lastCluster;
    }
    return glyphs.size();
}

void Typesetter::addLine(std::span<ShapedGlyph> glyphs, bool hyphenated) {
    float width = 0;
    if (hasTabs_)
        for (ShapedGlyph& glyph : glyphs) width += glyph.advance = advance(glyph, width);
    const bool hyphenOnLeft = hyphenated && !glyphs.empty() && (glyphs.back().level & 1);
    const ShapedGlyph hyphen = hyphenated && !glyphs.empty() ? hyphenAfter(glyphs.back().cluster) : ShapedGlyph();
    if (shaper_.hasRightToLeft()) putInVisualOrder(glyphs);

    const std::size_t first = glyphCount_;
    if (glyphs_.size() <= first + glyphs.size()) glyphs_.resize(2 * first + glyphs.size() + 1);
    PlacedGlyph* next = &glyphs_[first];
    float pen = 0;
    const auto addHyphen = [&] {
        *next++ = {pen, 0, hyphen.glyph, hyphen.face};
        pen += hyphen.advance;
        if (details_) details_->ofGlyphs.push_back(paragraphStart_ + hyphen.cluster);
    };
    if (hyphenOnLeft) addHyphen();
    if (details_) [[unlikely]] {
        noteLine(glyphs, pen);
        for (const ShapedGlyph& glyph : glyphs)
            if (!isBlank(glyph)) details_->ofGlyphs.push_back(paragraphStart_ + glyph.cluster);
    }
    for (const ShapedGlyph& glyph : glyphs) {
        // A blank is written over, since a branch on it cannot be predicted.
        *next = {pen + glyph.offsetX, glyph.offsetY, glyph.glyph, glyph.face};
        next += isBlank(glyph) ? 0 : 1;
        pen += glyph.advance;
    }
    if (hyphenated && !hyphenOnLeft && !glyphs.empty()) addHyphen();
    glyphCount_ = next - glyphs_.data();
    lines_.push_back({static_cast<std::uint32_t>(glyphCount_ - first), pen});
}

ShapedGlyph Typesetter::hyphenAfter(std::size_t character) const {
    const Styled style = details_ ? styles_[paragraphStart_ + character] : Styled();
    const Face& face = *faces_[style.firstFace];
    const std::uint32_t glyph = face.glyphFor('-');
    return {.advance = face.advance(glyph) * style.scale,
            .cluster = static_cast<std::uint32_t>(character),
            .glyph = static_cast<std::uint16_t>(glyph),
            .face = style.firstFace};
}

// Tab stops are four digits apart.
float Typesetter::tabAdvance(float pen) const {
    const float stop = std::max(4 * faces_[0]->advance(faces_[0]->glyphFor('0')), 0.5f);
    return (std::floor(pen / stop + 1e-3f) + 1) * stop - pen;
}

}  // namespace corsac::text
