#include "text/layout.hpp"

#include <linebreak.h>

#include <algorithm>
#include <cmath>

namespace corsac::text {

namespace {

constexpr char32_t softHyphen = 0xAD;

bool endsParagraph(char32_t c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }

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

Layout Typesetter::layOut(std::string_view utf8, Faces faces, float width) {
    faces_ = faces;
    lines_.clear();
    glyphs_.clear();
    const std::span<const char32_t> text = shaper_.decode(utf8);
    for (auto begin = text.begin();;) {
        const auto end = std::find_if(begin, text.end(), endsParagraph);
        paragraph_ = {begin, end};
        addParagraph(width);
        if (end == text.end()) return {lines_, glyphs_};
        begin = end + 1;
        if (*end == '\r' && begin != text.end() && *begin == '\n') ++begin;
    }
}

void Typesetter::addParagraph(float width) {
    std::span<ShapedGlyph> rest = shaper_.shape(paragraph_, faces_);
    if (rest.empty() || std::isinf(width)) return addLine(rest, false);

    [[maybe_unused]] static const bool started = (init_linebreak(), true);
    breaks_.resize(paragraph_.size());
    set_linebreaks_utf32(reinterpret_cast<const utf32_t*>(paragraph_.data()), paragraph_.size(), nullptr,
                         breaks_.data());
    while (!rest.empty()) {
        const std::size_t end = lineEnd(rest, width);
        std::size_t kept = end;
        float pen = 0;
        for (const ShapedGlyph& glyph : rest.first(end)) pen += advance(glyph, pen);
        const bool wrapped = end < rest.size();
        if (wrapped || pen > width)
            while (kept > 0 && isBlank(rest[kept - 1])) --kept;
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
            const float hyphen = paragraph_[before] == softHyphen ? faces_[0]->advance(faces_[0]->glyphFor('-')) : 0;
            if (hyphen == 0 || pen + hyphen <= limit || lastCluster == 0) {
                lastCluster = i;
                if (breaks_[before] == LINEBREAK_ALLOWBREAK) lastBreak = i;
            }
        }
        pen += advance(glyphs[i], pen);
        if (pen > limit && lastCluster > 0 && !isBlank(glyphs[i])) return lastBreak > 0 ? lastBreak : lastCluster;
    }
    return glyphs.size();
}

void Typesetter::addLine(std::span<ShapedGlyph> glyphs, bool hyphenated) {
    float width = 0;
    for (ShapedGlyph& glyph : glyphs) width += glyph.advance = advance(glyph, width);
    const bool hyphenOnLeft = hyphenated && !glyphs.empty() && (glyphs.back().level & 1);
    putInVisualOrder(glyphs);

    const std::size_t first = glyphs_.size();
    float pen = 0;
    const auto addHyphen = [&] {
        const auto hyphen = static_cast<std::uint16_t>(faces_[0]->glyphFor('-'));
        glyphs_.push_back({pen, 0, hyphen, 0});
        pen += faces_[0]->advance(hyphen);
    };
    if (hyphenOnLeft) addHyphen();
    for (const ShapedGlyph& glyph : glyphs) {
        if (!isBlank(glyph)) glyphs_.push_back({pen + glyph.offsetX, glyph.offsetY, glyph.glyph, glyph.face});
        pen += glyph.advance;
    }
    if (hyphenated && !hyphenOnLeft) addHyphen();
    lines_.push_back({static_cast<std::uint32_t>(glyphs_.size() - first), pen});
}

// Tab stops are four digits apart.
float Typesetter::advance(const ShapedGlyph& glyph, float pen) const {
    if (paragraph_[glyph.cluster] != '\t') return glyph.advance;
    const float stop = std::max(4 * faces_[0]->advance(faces_[0]->glyphFor('0')), 0.5f);
    return (std::floor(pen / stop + 1e-3f) + 1) * stop - pen;
}

// A mark that sits on a space has the space's cluster, but no advance.
bool Typesetter::isBlank(const ShapedGlyph& glyph) const {
    const char32_t c = paragraph_[glyph.cluster];
    return c == '\t' || ((c == ' ' || c == 0x3000) && glyph.advance != 0);
}

}  // namespace corsac::text
