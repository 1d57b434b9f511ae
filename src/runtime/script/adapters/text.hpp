#pragma once

// In Lua these take only spans, and a character's bytes are counted from 1.

#include <corsac/draw.hpp>
#include <corsac/font.hpp>

namespace corsac::script {

inline void drawSpans(Draw& draw, const std::vector<TextSpan>& spans, double x, double y, const TextOptions& options) {
    draw.text(spans, x, y, options);
}

inline TextSize measureSpans(const Font& font, const std::vector<TextSpan>& spans, const TextOptions& options) {
    return font.measure(spans, options);
}

struct NamedCharacter : TextCharacter {
    NamedCharacter(const TextCharacter& character, const std::string& whole)
        : TextCharacter(character), text(whole.substr(start, size)), first(start + 1), last(start + size) {}

    std::string text;
    std::size_t first, last;
};

inline std::string joined(const std::vector<TextSpan>& spans) {
    std::string whole;
    for (const TextSpan& span : spans) whole += span.text;
    return whole;
}

inline std::vector<NamedCharacter> characters(const Font& font, const std::vector<TextSpan>& text,
                                              const TextOptions& options) {
    const std::string whole = joined(text);
    std::vector<NamedCharacter> named;
    for (const TextCharacter& character : font.characters(text, options)) named.emplace_back(character, whole);
    return named;
}

inline std::optional<NamedCharacter> characterAt(const Font& font, const std::vector<TextSpan>& text, double x,
                                                 double y, const TextOptions& options) {
    const std::optional<TextCharacter> found = font.characterAt(text, x, y, options);
    return found ? std::optional(NamedCharacter(*found, joined(text))) : std::nullopt;
}

inline std::size_t caretAt(const Font& font, const std::vector<TextSpan>& text, double x, double y,
                           const TextOptions& options) {
    return font.caretAt(text, x, y, options);
}

}  // namespace corsac::script
