// What a Font says of spans, and of where characters are.

#include "base/fail.hpp"
#include "text/rich.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace corsac {

namespace {

const text::RichLayout& richLayoutOf(const Font& font, std::span<const TextSpan> spans, const TextOptions& options,
                                     const char* call) {
    return text::typesetRich(text::Font::of(font, call), spans, options, call);
}

std::vector<TextCharacter> charactersOf(const text::Font& font, const text::RichLayout& layout,
                                        const TextOptions& options) {
    std::vector<TextCharacter> characters;
    characters.reserve(layout.characters.size());
    for (const text::PlacedCharacter& placed : layout.characters) {
        if (placed.continues) continue;
        if (!characters.empty()) characters.back().size = placed.start - characters.back().start;
        const text::RichLayout::Row& row = layout.rows[placed.line];
        const double left = (options.width.value_or(0) - row.width) * static_cast<double>(options.align) / 2;
        characters.push_back({placed.start, layout.byteCount - placed.start, static_cast<int>(placed.line) + 1,
                              font.tidied(left + placed.x * layout.size), row.baseline - row.ascent, row.baseline,
                              font.tidied(placed.width * layout.size), row.ascent + row.descent, placed.rightToLeft});
    }
    return characters;
}

void checkPoint(const char* call, double x, double y) {
    if (!std::isfinite(x) || !std::isfinite(y)) fail("{}: x and y are {} and {}; pass finite numbers", call, x, y);
}

}  // namespace

TextSize Font::measure(std::span<const TextSpan> spans, const TextOptions& options) const {
    const text::RichLayout& layout = richLayoutOf(*this, spans, options, "font:measure");
    return {data_->tidied(std::ranges::max(layout.rows, {}, &text::RichLayout::Row::width).width), layout.height,
            static_cast<int>(layout.rows.size())};
}

std::vector<TextCharacter> Font::characters(std::span<const TextSpan> spans, const TextOptions& options) const {
    const text::RichLayout& layout = richLayoutOf(*this, spans, options, "font:characters");
    return charactersOf(*data_, layout, options);
}

std::optional<TextCharacter> Font::characterAt(std::span<const TextSpan> spans, double x, double y,
                                               const TextOptions& options) const {
    checkPoint("font:characterAt", x, y);
    const text::RichLayout& layout = richLayoutOf(*this, spans, options, "font:characterAt");
    for (const TextCharacter& character : charactersOf(*data_, layout, options))
        if (x >= character.x && x < character.x + character.width && y >= character.y &&
            y < character.y + character.height)
            return character;
    return std::nullopt;
}

std::size_t Font::caretAt(std::span<const TextSpan> spans, double x, double y, const TextOptions& options) const {
    checkPoint("font:caretAt", x, y);
    const text::RichLayout& layout = richLayoutOf(*this, spans, options, "font:caretAt");
    int line = 1;
    while (std::cmp_less(line, layout.rows.size()) && y >= layout.rows[line].baseline - layout.rows[line].ascent)
        ++line;
    // Only the last line can have no character, not even its end.
    std::size_t caret = layout.byteCount;
    double least = HUGE_VAL;
    const auto consider = [&](double edge, std::size_t bytes) {
        const double distance = std::abs(edge - std::clamp(x, -1e12, 1e12));
        if (distance < least) least = distance, caret = bytes;
    };
    for (const TextCharacter& character : charactersOf(*data_, layout, options)) {
        if (character.line != line) continue;
        consider(character.x + (character.rightToLeft ? character.width : 0), character.start);
        consider(character.x + (character.rightToLeft ? 0 : character.width), character.start + character.size);
    }
    return caret;
}

std::vector<TextCharacter> Font::characters(std::string_view text, const TextOptions& options) const {
    return characters(std::array{TextSpan{std::string(text)}}, options);
}

std::optional<TextCharacter> Font::characterAt(std::string_view text, double x, double y,
                                               const TextOptions& options) const {
    return characterAt(std::array{TextSpan{std::string(text)}}, x, y, options);
}

std::size_t Font::caretAt(std::string_view text, double x, double y, const TextOptions& options) const {
    return caretAt(std::array{TextSpan{std::string(text)}}, x, y, options);
}

}  // namespace corsac
