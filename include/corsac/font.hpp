#pragma once

#include <corsac/texture.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {

namespace text {
class Font;
}

struct FontOptions {
    /// `Nearest` is for pixel fonts: glyphs are made unsmoothed at the font's own size, and magnified as blocks.
    Filter filter = Filter::Linear;
    int index = 0;  ///< which font of a collection (.ttc), from 0
};

/// An image font has its glyphs in one row, between columns of the colour that its top left pixel has. With a cell size
/// they are in a grid instead, row by row.
struct ImageFontOptions {
    Filter filter = Filter::Nearest;
    int spacing = 0;  ///< pixels added after each glyph
    int cellWidth = 0, cellHeight = 0;
    std::optional<int> baseline;  ///< pixels from a glyph's top; its height unless given
};

enum class Align : std::uint8_t { Left, Center, Right };
enum class VAlign : std::uint8_t { Top, Middle, Baseline, Bottom };

struct TextOutline {
    double width = 1;  ///< outside the glyphs
    Color color = {0, 0, 0};
};

struct TextShadow {
    double distance = 1;  ///< that it lies to the right and down
    Color color = {0, 0, 0, 0.6};
    std::optional<double> x, y;  ///< each in place of `distance`
};

struct TextOptions {
    std::optional<double> size;   ///< units to the em; the font's own unless given
    std::optional<double> width;  ///< wraps the lines into a column this wide, whose left edge is x
    Align align = Align::Left;    ///< within the column; without one, which point of each line is at x
    /// What is at y; `Baseline` is the first line's. Unless given, the block's edge with the smaller y, as for a rect.
    std::optional<VAlign> valign;
    double lineHeight = 1;  ///< multiplies the font's distance between lines
    bool snap = true;       ///< sits upright text on whole pixels, which is sharper; false glides and zooms smoothly
    std::optional<TextOutline> outline;
    std::optional<TextShadow> shadow;
    std::optional<int> visible;  ///< draws only this many characters, each where it is in the whole text
};

struct TextSpan;

/// What a reader takes for one character: a letter with its accents, or a whole emoji.
struct TextCharacter {
    std::size_t start = 0, size = 0;  ///< its bytes, in the text or in the spans' texts put together
    int line = 1;                     ///< from 1
    double x = 0;                     ///< of its left edge, from the x that the text is drawn at
    double y = 0, baseline = 0;       ///< of its line's top and baseline, down from the top of the block
    double width = 0, height = 0;     ///< its advance, and its line's ascent and descent
    bool rightToLeft = false;
};

struct TextSize {
    double width = 0;   ///< of the longest line
    double height = 0;  ///< from the first line's ascent to the last one's descent
    int lines = 0;
};

/// A typeface at a size. Copies refer to the same font.
class Font {
public:
    Font() = default;
    explicit Font(std::shared_ptr<text::Font> data) : data_(std::move(data)) {}

    /// False for a default-constructed font and once it is released.
    explicit operator bool() const;
    friend bool operator==(const Font&, const Font&) = default;

    double size() const;
    /// How far a line reaches above its baseline.
    double ascent() const;
    /// How far a line reaches below its baseline, as a positive number.
    double descent() const;
    /// The distance between baselines.
    double lineHeight() const;
    /// The block that Draw::text fills with this UTF-8 text.
    TextSize measure(std::string_view text, const TextOptions& options = {}) const;
    TextSize measure(std::span<const TextSpan> spans, const TextOptions& options = {}) const;

    /// Where each character is, in reading order. Spaces and line ends are among them.
    std::vector<TextCharacter> characters(std::string_view text, const TextOptions& options = {}) const;
    std::vector<TextCharacter> characters(std::span<const TextSpan> spans, const TextOptions& options = {}) const;
    /// The one at a point, which is measured as in TextCharacter.
    std::optional<TextCharacter> characterAt(std::string_view text, double x, double y,
                                             const TextOptions& options = {}) const;
    std::optional<TextCharacter> characterAt(std::span<const TextSpan> spans, double x, double y,
                                             const TextOptions& options = {}) const;
    /// How many bytes come before the place between two characters that is nearest to the point.
    std::size_t caretAt(std::string_view text, double x, double y, const TextOptions& options = {}) const;
    std::size_t caretAt(std::span<const TextSpan> spans, double x, double y, const TextOptions& options = {}) const;

    /// A font that starts as this one, and has fallbacks of its own.
    Font copy() const;

    /// Characters that this font lacks come from the first of `fonts` that has them, then from the default font. They
    /// take this font's size and filter. The fallbacks' own fallbacks are not searched.
    void setFallbacks(std::span<const Font> fonts);
    void clearFallbacks();

    /// Gives the memory back now. Any later use, through any copy, is an error.
    void release();

    /// For the engine's own use.
    const std::shared_ptr<text::Font>& data() const { return data_; }

private:
    std::shared_ptr<text::Font> data_;
};

/// What is left out is as for the rest of the text.
struct TextStyle {
    std::optional<Color> color;  ///< in place of the current colour, whose alpha still counts
    std::optional<double> size;
    std::optional<Font> font;
};

/// A part of a text with a style of its own. Nothing in its text is special, so it can be a player's.
struct TextSpan {
    std::string text;
    std::optional<Color> color;
    std::optional<double> size;
    std::optional<Font> font;
};

namespace text {

/// Turns "[color=#fc0]{name}[/] wins" into spans. The other tags are [size=30] and the names in `styles`, and each ends
/// at [/] or at its name after "/". A value is put in as plain text. "[[" and "{{" stand for "[" and "{".
std::vector<TextSpan> markup(std::string_view source, const std::map<std::string, std::string>& values = {},
                             const std::map<std::string, TextStyle>& styles = {});

}  // namespace text

}  // namespace corsac
