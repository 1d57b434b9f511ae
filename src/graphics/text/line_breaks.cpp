#include "text/line_breaks.hpp"

#include <linebreak.h>

#include <array>
#include <utility>

namespace corsac::text {

namespace {

// The plain letters of Latin, Greek, Cyrillic and Arabic, whose class in Unicode's Annex 14 is AL.
constexpr auto plainLetters = [] {
    std::array<bool, 0x64B> letters{};
    constexpr std::pair<char32_t, char32_t> ranges[] = {{'A', 'Z'},     {'a', 'z'},     {0xC0, 0xD6},
                                                        {0xD8, 0xF6},   {0xF8, 0x17F},  {0x3A3, 0x3CE},
                                                        {0x400, 0x45F}, {0x621, 0x63A}, {0x641, 0x64A}};
    for (const auto& [first, last] : ranges)
        for (char32_t c = first; c <= last; ++c) letters[c] = true;
    return letters;
}();

bool isPlainLetter(char32_t c) { return plainLetters[c < plainLetters.size() ? c : 0]; }

// libunibreak 1.1 aborts at these. A flag breaks as an ideograph with an accent does.
void replaceUnknown(std::span<char32_t> text) {
    constexpr char32_t ideograph = 0x4E00, accent = 0x301;
    bool inFlag = false;
    for (char32_t& c : text) {
        const bool isSecond = std::exchange(inFlag, false);
        if (c < 0xFFFF) [[likely]]
            continue;
        if (isHalfOfFlag(c)) c = isSecond ? accent : ideograph, inFlag = !isSecond;
        if (c == 0xFFFF) c = 0xFFFD;
    }
}

}  // namespace

// Plain words with one space between them break after each space, and no rule looks past a letter. So libunibreak,
// which takes longer than shaping, is given one letter for each stretch of those.
void LineBreaks::find(std::span<const char32_t> paragraph) {
    const std::size_t size = paragraph.size();
    if (allowed_.size() < size)
        allowed_.resize(size), shortened_.resize(size), ends_.resize(size), answers_.resize(size);
    std::uint8_t* const allowed = allowed_.data();
    char32_t* const shortened = shortened_.data();
    std::uint32_t* const ends = ends_.data();

    std::size_t count = 0;
    bool afterLetter = false, inStretch = false;
    for (std::size_t i = 0; i < size; ++i) {
        const bool isLetter = isPlainLetter(paragraph[i]);
        const bool parts = afterLetter & (paragraph[i] == ' ') & isPlainLetter(i + 1 < size ? paragraph[i + 1] : 0);
        allowed[i] = parts;
        // A character that continues a stretch takes the place of the one before it.
        count += inStretch & (isLetter | parts) ? 0 : 1;
        shortened[count - 1] = paragraph[i];
        ends[count - 1] = i;
        afterLetter = isLetter, inStretch = isLetter | parts;
    }

    replaceUnknown({shortened, count});
    [[maybe_unused]] static const bool started = (init_linebreak(), true);
    set_linebreaks_utf32(reinterpret_cast<const utf32_t*>(shortened), count, nullptr, answers_.data());
    for (std::size_t i = 0; i < count; ++i) allowed[ends[i]] = answers_[i] == LINEBREAK_ALLOWBREAK;
}

}  // namespace corsac::text
