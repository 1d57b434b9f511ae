#pragma once

#include "text/face.hpp"

struct hb_buffer_t;

namespace corsac::text {

// The faces to take characters from, best first.
using Faces = std::span<const std::shared_ptr<Face>>;

// Lengths are in ems.
struct ShapedGlyph {
    float advance = 0, offsetX = 0, offsetY = 0;
    std::uint32_t cluster = 0;  // the index of its first character; glyphs that share one cannot be parted
    std::uint16_t glyph = 0;
    std::uint8_t face = 0;   // an index into the Faces
    std::uint8_t level = 0;  // of bidirectional embedding: odd runs right to left
};

// Turns characters into glyphs. It keeps its buffers, so that it stops allocating.
//
// It drives FriBidi and HarfBuzz itself because Raqm 0.7 reloads a font's tables for every string, which costs from 8
// to 35 times as much as shaping a short label.
class Shaper {
public:
    Shaper();

    // Each invalid byte becomes U+FFFD. The result lasts until the next call.
    std::span<const char32_t> decode(std::string_view utf8);
    // Shapes text that has no line break. The glyphs are in reading order, and last until the next call.
    std::span<ShapedGlyph> shape(std::span<const char32_t> paragraph, Faces faces);

private:
    void findLevels(std::span<const char32_t> paragraph);
    void findScripts(std::span<const char32_t> paragraph);
    void chooseFaces(std::span<const char32_t> paragraph, Faces faces);
    void shapeRun(std::span<const char32_t> paragraph, std::size_t begin, std::size_t end, const Face& face);

    std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer_;
    std::vector<char32_t> characters_;
    std::vector<ShapedGlyph> glyphs_;
    // One for each character of the paragraph.
    std::vector<std::uint32_t> bidiTypes_, brackets_, scripts_;
    std::vector<signed char> levels_;
    std::vector<std::uint8_t> faces_;
};

}  // namespace corsac::text
