#pragma once

#include "text/digits.hpp"
#include "text/layout_cache.hpp"

#include <corsac/font.hpp>

#include <cmath>

namespace corsac::text {

inline constexpr double defaultFontSize = 16;
inline constexpr double maxFontSize = 1e6;
inline constexpr double maxPixelFontSize = 256;
inline constexpr std::size_t maxTextBytes = 256 << 10;
inline constexpr std::size_t maxFallbacks = 32;

// Text set with some options. Lengths are in the caller's units, except in the layout.
struct Block {
    Layout layout;
    double size = 0;  // of an em
    double ascent = 0, lineStep = 0, height = 0;
};

corsac::Font defaultFont(double size, const char* call);

// Throws unless text of that many bytes can be set with the options' width and line height.
void checkText(std::size_t bytes, const TextOptions& options, const char* call);

// What a corsac::Font refers to. `call` names the public call in errors.
class Font {
public:
    Font(std::shared_ptr<Face> face, double size, Filter filter, const char* call);
    // Fails for an empty or released font.
    static Font& of(const corsac::Font& font, const char* call);

    // The result lasts until the next call.
    Block typeset(std::string_view text, const TextOptions& options, const char* call);

    double size() const { return size_; }
    // Layouts are in ems, so a font of pictures would otherwise measure 7.0000005 pixels.
    double tidied(double length) const { return isPictures_ ? std::round(length * 256) / 256 : length; }
    Filter filter() const { return filter_; }
    // Its own, then its fallbacks'.
    Faces faces() const { return faces_; }
    void setFallbacks(Faces fallbacks);

    // Gives a face the content of `fresh`, in every font that has it.
    static void replaceFace(Face& face, Face fresh);

    bool released() const { return faces_.empty(); }
    void release();

    // How many strings it has had to shape.
    std::uint64_t shapedCount() const { return shapedCount_; }
    std::size_t cacheBytes() const { return cache_.bytes(); }

private:
    std::vector<std::shared_ptr<Face>> faces_;
    double size_;
    Filter filter_;
    bool isPictures_;  // its size is then theirs, which live reload can change
    bool isOnGrid_;    // of its own pixels
    LayoutCache cache_;
    Digits digits_;
    std::uint64_t shapedCount_ = 0;
    int facesReplaced_ = 0;  // in the process, when the cache was last emptied
};

}  // namespace corsac::text
