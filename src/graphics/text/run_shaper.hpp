#pragma once

#include "text/face.hpp"

struct hb_buffer_t;

namespace corsac::text {

// Lengths are in the face's units while a run is being shaped, and then in ems.
struct ShapedGlyph {
    float advance = 0, offsetX = 0, offsetY = 0;
    std::uint32_t cluster = 0;  // the index of its first character; glyphs that share one cannot be parted
    std::uint16_t glyph = 0;
    std::uint8_t face = 0;   // an index into the Faces
    std::uint8_t level = 0;  // of bidirectional embedding: odd runs right to left
};

// Grows without writing to what it adds, which a vector cannot.
class GlyphList {
public:
    std::size_t size() const { return size_; }
    std::span<ShapedGlyph> all() { return {room_.data(), size_}; }
    void clear() { size_ = 0; }
    void truncate(std::size_t size) { size_ = size; }
    // The caller fills them in.
    ShapedGlyph* add(std::size_t count) {
        if (room_.size() < size_ + count) room_.resize(2 * size_ + count);
        size_ += count;
        return room_.data() + size_ - count;
    }

private:
    std::vector<ShapedGlyph> room_;
    std::size_t size_ = 0;
};

// Some characters of a paragraph that have one face, script and direction.
struct Run {
    std::span<const char32_t> paragraph;
    std::size_t begin = 0, end = 0;
    const Face& face;
    std::uint32_t script = 0;  // HarfBuzz's tag
    bool backwards = false;

    Run part(std::size_t from, std::size_t to) const { return {paragraph, from, to, face, script, backwards}; }
    Run of(std::span<const char32_t> other) const { return {other, 0, other.size(), face, script, backwards}; }
};

// Whether `c` belongs with the character before it, as an accent does.
bool continuesCluster(char32_t previous, char32_t c);

// Hands text to HarfBuzz.
class RunShaper {
public:
    RunShaper();

    // Writes at most one character for each byte, and gives their count. An invalid byte becomes U+FFFD.
    std::size_t decode(std::string_view utf8, char32_t* characters);
    // Adds the run's glyphs, in reading order.
    void shape(const Run& run, GlyphList& glyphs);
    // Whether a mark with no letter gained a dotted circle in `shaped`, which is what `shape` gave for the run.
    bool addedDottedCircle(const Run& run, std::span<const ShapedGlyph> shaped);

private:
    void shapeInBuffer(const Run& run, bool addsCircles);

    std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer_;
};

}  // namespace corsac::text
