#pragma once

// Breaks text into lines, and places its glyphs, by LÖVE's rules.

#include "love/font/characters.hpp"
#include "love/font/glyphs.hpp"

namespace corsac::love {

// `None` is text that is not wrapped.
enum class TextAlign : std::uint8_t { None, Left, Center, Right, Justify };

struct WrappedLine {
    std::span<const Character> text;  // with the spaces at its end
    float width = 0;                  // without them
};

struct TextExtent {
    float width = 0, height = 0;
};

// Glyphs in the order that they are drawn.
class GlyphQuads {
public:
    void clear();
    std::span<Quad> from(std::size_t first) { return {room_.data() + first, size_ - first}; }
    std::size_t size() const { return size_; }
    void draw(Space space) const;

    // Calls `visit` with the page, the first quad and the count of each run that is on one page.
    template <class Visit>
    void forEachRun(const Visit& visit) const {
        for (std::size_t i = 0; i < runs_.size(); ++i)
            visit(*runs_[i].page, runs_[i].first, (i + 1 < runs_.size() ? runs_[i + 1].first : size_) - runs_[i].first);
    }

    // Adds the text with its top left at 0, 0. If that throws, it adds nothing.
    TextExtent add(Glyphs& glyphs, std::span<const Character> text, float lineHeight, float limit, TextAlign align);

private:
    struct Run {
        TextureBase* page = nullptr;
        std::size_t first = 0;
    };

    TextExtent place(Glyphs& glyphs, std::span<const Character> text, Point start, float lineStep, float widening);
    TextExtent placeWrapped(Glyphs& glyphs, std::span<const Character> text, float lineStep, float limit,
                            TextAlign align);

    std::vector<Quad> room_;
    std::size_t size_ = 0;
    std::vector<Run> runs_;
};

// Of its widest line.
float textWidth(Glyphs& glyphs, std::span<const Character> text);
// The result lasts until the next call.
std::span<const WrappedLine> wrapText(Glyphs& glyphs, std::span<const Character> text, float limit);

}  // namespace corsac::love
