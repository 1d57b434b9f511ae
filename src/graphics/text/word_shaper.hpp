#pragma once

#include "text/lookups.hpp"
#include "text/word_cache.hpp"

#include <array>
#include <optional>
#include <unordered_map>

namespace corsac::text {

// Shapes runs of one face, script and direction out of pieces that HarfBuzz has shaped before, with the same result as
// shaping them whole.
//
// A run is cut into words, each with the space on either side, so that kerning against a space is kept. A word of plain
// letters, which only kerning affects, is put together from its pairs. Any other word, such as one with a ligature, is
// shaped once and remembered. Chinese and Japanese are cut between any two characters that no lookup affects.
class WordShaper {
public:
    // Characters that are shaped whole before the face is studied, so that a few labels never pay for that.
    static constexpr std::size_t warmUp = 2000;

    // Adds the run's glyphs. If it gives false, whatever it added is wrong, and the run has to be shaped whole.
    bool shape(const Run& run, RunShaper& whole, GlyphList& glyphs);

private:
    // What kerning adds to two letters.
    struct Kerning {
        enum class State : std::uint8_t { Unknown, Known, NotPlain };
        std::int16_t firstAdvance = 0, secondAdvance = 0, secondOffset = 0;
        State state = State::Unknown;
    };
    struct Letter {
        char32_t character = 0;
        ShapedGlyph alone;
        std::vector<Kerning> before;  // by the number of the letter that follows
    };

    // Numbers that are not those of letters.
    static constexpr std::uint8_t unknown = 0, notPlain = 1;
    // After the alphabets come the dashes, quotation marks and dots.
    static constexpr char32_t firstPunctuation = 0x2010, punctuationCount = 0x18;

    void study(const Run& run, RunShaper& whole);
    inline std::uint8_t numberOf(char32_t character, const Run& run, RunShaper& whole);
    std::uint8_t addLetter(char32_t character, const Run& run, RunShaper& whole);
    Kerning kerningOf(const Letter& first, const Letter& second, const Run& run, RunShaper& whole);
    std::size_t addPlainWords(const Run& rest, bool sharesSpace, RunShaper& whole, GlyphList& glyphs);
    std::optional<std::span<const ShapedGlyph>> shapedWord(const Run& word, RunShaper& whole);
    const ShapedGlyph* inertGlyph(char32_t character, const Run& run, RunShaper& whole);
    void addIdeographs(const Run& run, RunShaper& whole, GlyphList& glyphs);
    bool addWord(const Run& word, bool sharesSpace, bool willShareSpace, RunShaper& whole, GlyphList& glyphs);

    std::size_t charactersSeen_ = 0;
    std::optional<Lookups> lookups_;
    bool isAlphabet_ = false;           // the script has no shaping but the face's own
    std::optional<ShapedGlyph> space_;  // alone, if text may be cut at it

    std::array<std::uint8_t, alphabetsEnd + punctuationCount> numbers_{};
    std::vector<Letter> letters_{2};  // by number
    WordCache words_;                 // whose clusters count from the start of their word
    std::unordered_map<char32_t, std::optional<ShapedGlyph>> inert_;
    GlyphList scratch_;
};

}  // namespace corsac::text
