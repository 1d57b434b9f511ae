#pragma once

// The glyphs that a Font has rasterised, and the pages of texture that they are on. Lengths are in LÖVE's units.

#include "love/font/rasterizer.hpp"
#include "love/graphics/quads.hpp"

#include <array>
#include <unordered_map>

namespace corsac::love {

struct Glyph {
    Point topLeft, bottomRight;  // from the pen, at the line's top
    Point firstUv, lastUv;
    float advance = 0;
    TextureBase* page = nullptr;  // none if it is blank
};

// A glyph never moves, so quads stay valid for as long as this lives.
class Glyphs {
public:
    Glyphs(std::shared_ptr<const GlyphSource> source, const gfx::Sampler& sampler);

    const Glyph& find(char32_t code) {
        return code < common_.size() && common_[code] ? *common_[code] : findRare(code);
    }

    float kerning(char32_t left, char32_t right) {
        if (!hasKerning_) return 0;
        if ((left | right) >= asciiCount) return findKerning(left, right);
        float& known = asciiKernings_[left * asciiCount + right];
        if (known == unknown) [[unlikely]]
            known = measureKerning(left, right);
        return known;
    }

    const GlyphSource& source() const { return *sources_[0]; }
    const std::shared_ptr<const GlyphSource>& sharedSource() const { return sources_[0]; }
    // Rounded, from pixels of the font's own source.
    float unitsOf(int pixels) const;
    float height() const { return height_; }
    float baseline() const;
    bool has(char32_t code) const;
    // As in LÖVE, glyphs that have been used stay as they are.
    void setFallbacks(std::span<const std::shared_ptr<const GlyphSource>> fallbacks);
    void setSampler(const gfx::Sampler& sampler);

private:
    static constexpr char32_t asciiCount = 128;
    static constexpr float unknown = 0.5F;  // a kerning is a whole number

    const Glyph& findRare(char32_t code);
    float findKerning(char32_t left, char32_t right);
    float measureKerning(char32_t left, char32_t right) const;
    void noteKerning();
    void store(const GlyphPicture& picture, Glyph& glyph);
    void addPage(int width, int height);

    std::vector<std::shared_ptr<const GlyphSource>> sources_;
    float height_;
    std::array<const Glyph*, 256> common_{};
    std::unordered_map<char32_t, Glyph> glyphs_;
    bool hasKerning_ = false;
    std::vector<float> asciiKernings_;
    std::unordered_map<std::uint64_t, float> kernings_;

    gfx::Sampler sampler_;
    std::vector<std::unique_ptr<TextureBase>> pages_;
    Size pageSize_{128, 128};
    int penX_ = 0, penY_ = 0, rowHeight_ = 0;  // on the last page
};

}  // namespace corsac::love
