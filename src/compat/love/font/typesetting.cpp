#include "love/font/typesetting.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::love {

namespace {

struct LineEnd {
    std::size_t length = 0, next = 0;  // of the line, and where the one after it starts
    float width = 0;
    bool isLast = false;
};

// Only a space is a place to break, and any number of them may hang past the limit. A word that is too long is cut,
// and a character that does not fit by itself is left out.
LineEnd endOfLine(Glyphs& glyphs, std::span<const Character> text, float limit) {
    float width = 0, widthBeforeSpaces = 0;
    std::size_t afterSpaces = 0;
    char32_t previous = 0;
    const auto inked = [&] { return previous == ' ' ? widthBeforeSpaces : width; };
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char32_t code = text[i].code;
        if (code == '\n') return {i, i + 1, inked()};
        if (code == '\r') continue;
        const float wider = width + (glyphs.find(code).advance + glyphs.kerning(previous, code));
        if (code == ' ') {
            widthBeforeSpaces = inked();
            afterSpaces = i + 1;
        } else if (wider > limit) {
            if (previous == 0) return {0, i + 1, 0};
            return afterSpaces > 0 ? LineEnd{afterSpaces, afterSpaces, widthBeforeSpaces} : LineEnd{i, i, width};
        }
        width = wider;
        previous = code;
    }
    return {text.size(), text.size(), inked(), true};
}

}  // namespace

std::span<const WrappedLine> wrapText(Glyphs& glyphs, std::span<const Character> text, float limit) {
    static std::vector<WrappedLine> lines;
    lines.clear();
    for (LineEnd end; !end.isLast; text = text.subspan(end.next)) {
        end = endOfLine(glyphs, text, limit);
        lines.push_back({text.first(end.length), end.width});
    }
    return lines;
}

float textWidth(Glyphs& glyphs, std::span<const Character> text) {
    float widest = 0, width = 0;
    char32_t previous = 0;
    for (const Character& character : text) {
        if (character.code == '\n') {
            widest = std::max(widest, width);
            width = 0;
            previous = 0;
        } else if (character.code != '\r') {
            width += glyphs.find(character.code).advance + glyphs.kerning(previous, character.code);
            previous = character.code;
        }
    }
    return std::max(widest, width);
}

void GlyphQuads::clear() {
    size_ = 0;
    runs_.clear();
}

void GlyphQuads::draw(Space space) const {
    forEachRun([&](TextureBase& page, std::size_t first, std::size_t count) {
        drawQuads(page, {room_.data() + first, count}, space);
    });
}

// `widening` is added to each space.
TextExtent GlyphQuads::place(Glyphs& glyphs, std::span<const Character> text, Point start, float lineStep,
                             float widening) {
    Quad* out = room_.data() + size_;
    const TextureBase* page = runs_.empty() ? nullptr : runs_.back().page;
    float x = start.x, y = start.y, widest = 0;
    char32_t previous = 0;
    for (const auto& [code, color] : text) {
        if (code == '\r') continue;
        if (code == '\n') {
            widest = std::max(widest, x);
            x = start.x;
            y += lineStep;
            previous = 0;
            continue;
        }
        const Glyph& glyph = glyphs.find(code);
        x += glyphs.kerning(previous, code);
        if (glyph.page) {
            if (glyph.page != page) [[unlikely]] {
                runs_.push_back({glyph.page, static_cast<std::size_t>(out - room_.data())});
                page = glyph.page;
            }
            const float left = x + glyph.topLeft.x, top = y + glyph.topLeft.y;
            *out++ = {{left, top},
                      {left, y + glyph.bottomRight.y},
                      {x + glyph.bottomRight.x, top},
                      glyph.firstUv,
                      glyph.lastUv,
                      color};
        }
        x += glyph.advance;
        if (widening != 0 && code == ' ') x = std::floor(x + widening);
        previous = code;
    }
    size_ = out - room_.data();
    return {std::max(widest, x), y + (x > 0 ? lineStep : 0)};
}

TextExtent GlyphQuads::placeWrapped(Glyphs& glyphs, std::span<const Character> text, float lineStep, float limit,
                                    TextAlign align) {
    TextExtent extent;
    for (const WrappedLine& line : wrapText(glyphs, text, limit)) {
        const float spare = limit - line.width;
        const float indent = align == TextAlign::Right ? spare : align == TextAlign::Center ? spare / 2 : 0;
        const auto spaces = align == TextAlign::Justify ? std::ranges::count(line.text, U' ', &Character::code) : 0;
        place(glyphs, line.text, {std::floor(indent), std::floor(extent.height)}, 0,
              spaces > 0 && spare > 0 ? spare / static_cast<float>(spaces) : 0);
        extent = {std::max(extent.width, line.width), extent.height + lineStep};
    }
    return {extent.width, std::trunc(extent.height)};
}

TextExtent GlyphQuads::add(Glyphs& glyphs, std::span<const Character> text, float lineHeight, float limit,
                           TextAlign align) {
    if (room_.size() < size_ + text.size()) room_.resize(size_ + text.size());
    const std::size_t size = size_, runs = runs_.size();
    const float lineStep = glyphs.height() * lineHeight;
    try {
        // Plain text rounds the step between its lines, and wrapped text rounds where each line is.
        if (align == TextAlign::None) return place(glyphs, text, {}, std::floor(lineStep + 0.5F), 0);
        return placeWrapped(glyphs, text, lineStep, std::max(limit, 0.0F), align);
    } catch (...) {
        size_ = size;
        runs_.resize(runs);
        throw;
    }
}

}  // namespace corsac::love
