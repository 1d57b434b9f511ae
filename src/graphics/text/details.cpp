// The parts of the Typesetter that only text of several styles, and the positions of characters, need.

#include "text/layout.hpp"

#include <algorithm>
#include <bit>

namespace corsac::text {

namespace {

bool endsHangulSyllable(char32_t c) { return c >= 0x1160 && c <= 0x11FF; }

// Of the character that the bytes start with. An invalid byte became U+FFFD by itself.
std::size_t byteCountOf(char32_t character, std::string_view bytes) {
    if (character == 0xFFFD && !bytes.starts_with("\xEF\xBF\xBD")) return 1;
    return std::max(std::countl_one(static_cast<unsigned char>(bytes[0])), 1);
}

}  // namespace

Layout Typesetter::layOut(std::string_view utf8, Faces faces, float width, std::span<const StyledRange> ranges,
                          Details& details) {
    const std::span<const char32_t> text = shaper_.decode(utf8);
    details_ = &details;
    details = {.characters = std::vector<PlacedCharacter>(text.size())};
    styles_.resize(text.size());
    edges_.clear();
    startsCluster_.assign(text.size(), false);

    auto range = ranges.begin();
    for (std::size_t i = 0, at = 0; i < text.size(); at += byteCountOf(text[i], utf8.substr(at)), ++i) {
        const char32_t before = i > 0 ? text[i - 1] : '\n';
        const bool endsFlag = isHalfOfFlag(text[i]) && isHalfOfFlag(before) && !details.characters[i - 1].continues;
        const bool joins = continuesCluster(before, text[i]) || endsFlag || endsHangulSyllable(text[i]);
        const bool continues =
            endsParagraph(before) ? before == '\r' && text[i] == '\n' : joins && !endsParagraph(text[i]);
        details.characters[i] = {.start = static_cast<std::uint32_t>(at), .continues = continues};
        bool startsRun = false;
        const auto last = range;
        while (!continues && at >= range->end) startsRun |= (++range)->style.startsRun;
        if (range != last) edges_.push_back(i);
        styles_[i] = range->style;
        styles_[i].startsRun = startsRun;
    }
    return layOut(text, utf8.find('\t') != std::string_view::npos, faces, width);
}

std::span<ShapedGlyph> Typesetter::shapeStyled() {
    const std::span<Styled> styles = std::span(styles_).subspan(paragraphStart_, paragraph_.size());
    std::span<ShapedGlyph> glyphs = shaper_.shape(paragraph_, faces_, styles);
    // A glyph has one colour, so a range that starts inside a ligature needs a run of its own.
    bool parted = false;
    for (auto edge = std::ranges::upper_bound(edges_, paragraphStart_);
         edge != edges_.end() && *edge < paragraphStart_ + styles.size(); ++edge) {
        const std::uint32_t cluster = *edge - paragraphStart_;
        if (!std::ranges::binary_search(glyphs, cluster, {}, &ShapedGlyph::cluster))
            parted = styles[cluster].startsRun = true;
    }
    if (parted) glyphs = shaper_.shape(paragraph_, faces_, styles);
    for (ShapedGlyph& glyph : glyphs) {
        const float scale = styles[glyph.cluster].scale;
        glyph.advance *= scale, glyph.offsetX *= scale, glyph.offsetY *= scale;
    }
    return glyphs;
}

// Gives the first character of each cluster the whole of it. Those that hang past the line's end are only marked.
void Typesetter::noteLine(std::span<const ShapedGlyph> glyphs, float pen) {
    for (const ShapedGlyph& glyph : glyphs) {
        const std::size_t index = paragraphStart_ + glyph.cluster;
        PlacedCharacter& character = details_->characters[index];
        if (!startsCluster_[index]) character.x = pen;
        startsCluster_[index] = true;
        // It is counted from 1 until the paragraph ends, to tell these from those that hang.
        character.line = lines_.size() + 1;
        character.width += glyph.advance;
        character.rightToLeft = (glyph.level & 1) != 0;
        pen += glyph.advance;
    }
}

void Typesetter::noteParagraphEnd() {
    std::vector<PlacedCharacter>& characters = details_->characters;
    const std::size_t end = paragraphStart_ + paragraph_.size();
    const auto putAfter = [&](std::size_t index, const PlacedCharacter& other) {
        PlacedCharacter& character = characters[index];
        character = {character.start,   other.line,         other.x + (other.rightToLeft ? 0 : other.width), 0,
                     other.rightToLeft, character.continues};
    };
    // What comes before the first glyph is at the start of the paragraph's first line.
    PlacedCharacter last{.line = paragraphStart_ == 0 ? 0 : characters[paragraphStart_ - 1].line + 1};
    for (std::size_t first = paragraphStart_, next = first; first < end; first = next) {
        do ++next;
        while (next < end && !(startsCluster_[next] && !characters[next].continues));
        if (characters[first].line == 0) {
            for (std::size_t i = first; i < next; ++i) putAfter(i, last);
            continue;
        }
        PlacedCharacter whole = characters[first];
        --whole.line;
        float parts = 1;
        for (std::size_t i = first + 1; i < next; ++i) {
            if (characters[i].line == whole.line + 1)
                whole.x = std::min(whole.x, characters[i].x), whole.width += characters[i].width;
            parts += characters[i].continues ? 0 : 1;
        }
        const float width = whole.width / parts;
        for (std::size_t i = first, part = 0; i < next; ++i) {
            if (i > first && characters[i].continues) {
                putAfter(i, last);
                continue;
            }
            const auto order = static_cast<float>(part++);
            last = characters[i] = {characters[i].start,
                                    whole.line,
                                    whole.x + width * (whole.rightToLeft ? parts - 1 - order : order),
                                    width,
                                    whole.rightToLeft,
                                    characters[i].continues};
        }
    }
    last.line = lines_.size() - 1;
    for (std::size_t i = end; i < characters.size() && (i == end || characters[i].continues); ++i) putAfter(i, last);
}

}  // namespace corsac::text
