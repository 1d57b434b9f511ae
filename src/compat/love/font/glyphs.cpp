#include "love/font/glyphs.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace corsac::love {

namespace {

constexpr int largestGlyphPage = 4096, spacesInTab = 4;
constexpr std::size_t maxKeptKernings = 1 << 18;

float roundedUnits(int pixels, float dpiScale) { return std::floor(static_cast<float>(pixels) / dpiScale + 0.5F); }

bool growPage(Size& size) {
    if (size.height == largestGlyphPage) return false;
    (size.width == size.height ? size.width : size.height) *= 2;
    return true;
}

// LÖVE keeps these in 16 bits, rounded down. That decides which texel a pixel shows when it lies between two.
float coordinateOf(int texel, int side) {
    const std::int64_t steps = std::int64_t{texel} * 65535 / side;
    return static_cast<float>(steps) / 65535;
}

}  // namespace

Glyphs::Glyphs(std::shared_ptr<const GlyphSource> source, const gfx::Sampler& sampler)
    : sources_{std::move(source)}, height_(unitsOf(sources_[0]->metrics.height)), sampler_(sampler) {
    const double height = sources_[0]->metrics.height;
    while (24 * height * height > pageSize_.width * pageSize_.height && pageSize_.height < 1024) growPage(pageSize_);
    noteKerning();
}

float Glyphs::unitsOf(int pixels) const { return roundedUnits(pixels, source().dpiScale); }

float Glyphs::baseline() const {
    const float ascent = unitsOf(source().metrics.ascent);
    return ascent != 0 || !source().hasOutlines ? ascent : std::floor(height_ / 1.25F + 0.5F);
}

bool Glyphs::has(char32_t code) const {
    return std::ranges::any_of(sources_, [&](const auto& source) { return source->has(code); });
}

void Glyphs::setFallbacks(std::span<const std::shared_ptr<const GlyphSource>> fallbacks) {
    for (const auto& fallback : fallbacks)
        if (fallback->hasOutlines != source().hasOutlines) fail("Font fallbacks must be of the same font type.");
    sources_.resize(1);
    sources_.insert(sources_.end(), fallbacks.begin(), fallbacks.end());
    noteKerning();
}

void Glyphs::noteKerning() {
    hasKerning_ |= std::ranges::any_of(sources_, [](const auto& source) { return source->hasKerning; });
    if (hasKerning_) asciiKernings_.resize(std::size_t{asciiCount} * asciiCount, unknown);
}

void Glyphs::setSampler(const gfx::Sampler& sampler) {
    if (std::exchange(sampler_, sampler) == sampler) return;
    for (const auto& page : pages_) {
        page->sampler = sampler;
        samplerChanged(*page);
    }
}

float Glyphs::measureKerning(char32_t left, char32_t right) const {
    const auto found =
        std::ranges::find_if(sources_, [&](const auto& source) { return source->has(left) && source->has(right); });
    const GlyphSource& from = found == sources_.end() ? source() : **found;
    return roundedUnits(from.kerning(left, right), from.dpiScale);
}

float Glyphs::findKerning(char32_t left, char32_t right) {
    if (kernings_.size() == maxKeptKernings) kernings_.clear();
    const auto [entry, isNew] = kernings_.try_emplace(std::uint64_t{left} << 32 | right);
    if (isNew) entry->second = measureKerning(left, right);
    return entry->second;
}

const Glyph& Glyphs::findRare(char32_t code) {
    if (const auto known = glyphs_.find(code); known != glyphs_.end()) return known->second;

    Glyph glyph;
    if (code == '\t' && !source().has(code)) {
        const double advance = 1.0 * spacesInTab * source().glyph(' ').advance;
        glyph.advance = std::floor(static_cast<float>(advance) / source().dpiScale + 0.5F);
    } else {
        const auto found = std::ranges::find_if(sources_, [&](const auto& source) { return source->has(code); });
        const GlyphSource& from = found == sources_.end() ? source() : **found;
        const GlyphPicture picture = from.glyph(code);
        glyph.advance = roundedUnits(picture.advance, from.dpiScale);
        // The quad takes in the clear border, which softens its edges. Only the far sides' is scaled, as in LÖVE.
        const auto units = [&](int pixels) { return static_cast<float>(pixels) / from.dpiScale; };
        const Point corner{units(picture.bearingX), (source().hasOutlines ? baseline() : 0) - units(picture.bearingY)};
        glyph.topLeft = {corner.x - 1, corner.y - 1};
        glyph.bottomRight = {corner.x + units(picture.width + 1), corner.y + units(picture.height + 1)};
        if (!picture.pixels.empty()) store(picture, glyph);
    }
    const Glyph& kept = glyphs_[code] = glyph;
    if (code < common_.size()) common_[code] = &kept;
    return kept;
}

void Glyphs::addPage(int width, int height) {
    Size size = pageSize_;
    if (!pages_.empty()) growPage(size);
    while (width >= size.width || height >= size.height)
        if (!growPage(size))
            fail("A glyph of {}x{} pixels does not fit in a texture; use a smaller font", width - 2, height - 2);
    auto page = std::make_unique<TextureBase>();
    page->image =
        device().createTexture({size.width, size.height, isGammaCorrect() ? gfx::Format::Srgba8 : gfx::Format::Rgba8});
    page->sampler = sampler_;
    page->width = static_cast<float>(size.width);
    page->height = static_cast<float>(size.height);
    samplerChanged(*page);
    pages_.push_back(std::move(page));
    pageSize_ = size;
    penX_ = penY_ = 1;
    rowHeight_ = 0;
}

// Each glyph is written with a clear border of one texel, which is white around an outline's.
void Glyphs::store(const GlyphPicture& picture, Glyph& glyph) {
    const int width = picture.width + 2, height = picture.height + 2;
    if (penX_ + width >= pageSize_.width) {
        penX_ = 1;
        penY_ += std::exchange(rowHeight_, 0);
    }
    if (pages_.empty() || penX_ + width >= pageSize_.width || penY_ + height >= pageSize_.height)
        addPage(width, height);

    using Texel = std::array<std::uint8_t, 4>;
    const bool isWhite = source().hasOutlines;
    std::vector<Texel> texels(static_cast<std::size_t>(width) * height, isWhite ? Texel{255, 255, 255, 0} : Texel{});
    const std::uint8_t* in = picture.pixels.data();
    for (int y = 1; y <= picture.height; ++y)
        for (int x = 1; x <= picture.width; ++x, in += isWhite ? 2 : 4)
            texels[y * width + x] = isWhite ? Texel{255, 255, 255, in[1]} : Texel{in[0], in[1], in[2], in[3]};

    glyph.page = pages_.back().get();
    writeTexels(*glyph.page, {{penX_, penY_, width, height}}, std::as_bytes(std::span(texels)), true);
    glyph.firstUv = {coordinateOf(penX_, pageSize_.width), coordinateOf(penY_, pageSize_.height)};
    glyph.lastUv = {coordinateOf(penX_ + width, pageSize_.width), coordinateOf(penY_ + height, pageSize_.height)};
    penX_ += width;
    rowHeight_ = std::max(rowHeight_, height);
}

}  // namespace corsac::love
