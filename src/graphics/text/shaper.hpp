#pragma once

#include "text/word_shaper.hpp"

#include <map>
#include <tuple>

namespace corsac::text {

// The faces to take characters from, best first.
using Faces = std::span<const std::shared_ptr<Face>>;

// What a character is shaped with, in text of several styles.
struct Styled {
    std::uint8_t firstFace = 0, faceCount = 0;  // its font's part of the Faces
    bool startsRun = false;                     // it is shaped apart from the character before it
    float scale = 1;                            // of its em
};

// The glyphs are the same either way.
enum class Reuse : std::uint8_t { Nothing, WordsAndPairs };

// Turns characters into glyphs. It keeps its buffers, so that it stops allocating.
//
// It drives FriBidi and HarfBuzz itself because Raqm 0.7 reloads a font's tables for every string, which costs from 8
// to 35 times as much as shaping a short label.
class Shaper {
public:
    explicit Shaper(Reuse reuse) : reuse_(reuse) {}

    // Each invalid byte becomes U+FFFD. The result lasts until the next call.
    std::span<const char32_t> decode(std::string_view utf8);
    // Shapes text that has no line break. The glyphs are in reading order, and last until the next call.
    std::span<ShapedGlyph> shape(std::span<const char32_t> paragraph, Faces faces, std::span<const Styled> styles = {});
    // Whether any of what was shaped last is embedded in another direction.
    bool hasRightToLeft() const { return hasRightToLeft_; }

private:
    // What the libraries say of a character.
    struct Traits {
        char32_t character = ~char32_t{0};
        std::uint32_t script = 0, bidiType = 0;
        std::uint32_t faceList = 0;  // for which `face` holds
        std::uint8_t face = 0;       // that shows it alone
        bool combines = false;
    };

    inline Traits& traitsOf(char32_t character);
    void findLevels(std::span<const char32_t> paragraph);
    void findScripts(std::span<const char32_t> paragraph);
    void chooseFaces(std::span<const char32_t> paragraph, Faces faces);
    void chooseFaces(std::span<const char32_t> paragraph, Faces faces, std::span<const Styled> styles);
    void shapeRun(const Run& run, std::uint8_t face, std::uint8_t level);
    WordShaper& wordShaperFor(const Run& run);

    Reuse reuse_;
    RunShaper whole_;
    // By face, script and direction.
    std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, WordShaper> wordShapers_;
    std::vector<Traits> traits_;          // a cache, by a character's low bits
    std::vector<std::uint32_t> faceIds_;  // of the last list of faces
    std::uint32_t faceList_ = 0;          // counts the changes of that list
    bool hasRightToLeft_ = false;
    std::vector<char32_t> characters_;
    GlyphList glyphs_;
    // One for each character of the paragraph.
    std::vector<std::uint32_t> bidiTypes_, brackets_, scripts_;
    std::vector<signed char> levels_;
    std::vector<std::uint8_t> faces_;
};

}  // namespace corsac::text
