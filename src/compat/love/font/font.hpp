#pragma once

// love.graphics' Font and Text.

#include "love/font/typesetting.hpp"

namespace corsac::love {

class SpriteList;

struct FontLines {
    float height = 0, ascent = 0, descent = 0, baseline = 0;
};

struct TextWrap {
    float width = 0;
    std::vector<std::string> lines;
};

class Font {
public:
    explicit Font(const Rasterizer& rasterizer);

    // Another font, which uses this one's glyphs until it is given another filter or fallbacks.
    Font share() const;
    // For live reload. `wasSaved` is true once after a save of any file that it follows.
    void follow(const std::string& path);
    bool wasSaved();
    // The filter and the line height stay, and Texts change when they are next drawn.
    void replace(const Rasterizer& rasterizer);
    void setFallbacks(const std::vector<Font>& fallbacks);
    void setFilter(Filter minify, Filter magnify, double anisotropy);
    void setLineHeight(double height);
    float lineHeight() const { return state_->lineHeight; }
    FontLines lines() const;

    bool has(std::int64_t code) const;
    float kerning(std::int64_t left, std::int64_t right) const;
    float width(const Characters& text) const;
    TextWrap wrap(const Characters& text, double limit) const;
    // Draws at the placement.
    void print(const Characters& text, double limit, TextAlign align) const;

private:
    friend class Text;

    struct State {
        std::shared_ptr<Glyphs> glyphs;
        std::vector<std::shared_ptr<const GlyphSource>> fallbacks;
        gfx::Sampler sampler{.mipmaps = std::nullopt};
        float lineHeight = 1;
        bool wasSaved = false, sharesGlyphs = false;
    };

    std::shared_ptr<State> state_;
};

class Text {
public:
    explicit Text(const Font& font);

    void clear();
    // In place of what it has.
    void set(const Characters& text, double limit, TextAlign align);
    // Under a matrix whose columns are a b, c d and x y. Gives the number of pieces.
    int add(const Characters& text, double limit, TextAlign align, double a, double b, double c, double d, double x,
            double y);
    void setFont(const Font& font);
    // Of a piece, from 1, or below that of the last.
    TextExtent extent(int piece) const;
    // Draws at the placement.
    void draw();

private:
    struct Piece {
        std::size_t first = 0, size = 0;  // of `characters_`
        float limit = 0, lineHeight = 1;
        TextAlign align = TextAlign::None;
        std::optional<std::array<Point, 3>> matrix;
        TextExtent extent;
    };

    void append(const Characters& text, Piece piece);
    void place(Piece& piece, std::span<const Character> text);
    void placeAll();
    void noteChange();

    Font font_;
    std::shared_ptr<Glyphs> glyphs_;  // whose pages the quads name
    std::vector<Character> characters_;
    std::vector<Piece> pieces_;
    GlyphQuads quads_;
    bool wasDrawn_ = false;             // since it last changed
    std::shared_ptr<SpriteList> kept_;  // the quads of a long one that stays the same, on the GPU
};

}  // namespace corsac::love
