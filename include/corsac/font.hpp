#pragma once

#include <corsac/texture.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace corsac {

namespace text {
class Font;
}

struct FontOptions {
    /// `Nearest` is for pixel fonts: glyphs are made unsmoothed at the font's own size, and magnified as blocks.
    Filter filter = Filter::Linear;
    int index = 0;  ///< which font of a collection (.ttc), from 0
};

enum class Align : std::uint8_t { Left, Center, Right };
enum class VAlign : std::uint8_t { Top, Middle, Baseline, Bottom };

struct TextOptions {
    std::optional<double> size;   ///< units to the em; the font's own unless given
    std::optional<double> width;  ///< wraps the lines into a column this wide, whose left edge is x
    Align align = Align::Left;    ///< within the column; without one, which point of each line is at x
    /// What is at y; `Baseline` is the first line's. Unless given, the block's edge with the smaller y, as for a rect.
    std::optional<VAlign> valign;
    double lineHeight = 1;  ///< multiplies the font's distance between lines
    bool snap = true;       ///< sits upright text on whole pixels, which is sharper; false glides and zooms smoothly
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

}  // namespace corsac
