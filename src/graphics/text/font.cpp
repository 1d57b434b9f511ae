#include "text/font.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>

namespace corsac {

namespace text {

namespace {

std::atomic<int> facesReplaced = 0;

void checkSize(double size, const char* call) {
    if (!(size > 0 && size <= maxFontSize))
        fail("{}: size is {}; pass a number above 0 and at most {}", call, size, maxFontSize);
}

}  // namespace

Font::Font(std::shared_ptr<Face> face, double size, Filter filter, const char* call)
    : faces_{std::move(face)}, size_(size), filter_(filter), isPictures_(faces_[0]->bitmap() != nullptr),
      isOnGrid_(isPictures_ || filter == Filter::Nearest) {
    checkSize(size, call);
    if (filter == Filter::Nearest && !isPictures_ && (size < 1 || size > maxPixelFontSize))
        fail("{}: size is {}, but a pixel font's is from 1 to {}; pass the size that it was designed for, and draw it "
             "larger with the size option",
             call, size, maxPixelFontSize);
    setFallbacks({});
}

corsac::Font defaultFont(double size, const char* call) {
    return corsac::Font(std::make_shared<Font>(Face::builtIn()[0], size, Filter::Linear, call));
}

Font& Font::of(const corsac::Font& font, const char* call) {
    if (!font.data()) fail("{}: the font is empty; get one from assets:font", call);
    if (font.data()->released()) fail("{}: the font was released; load it again with assets:font", call);
    return *font.data();
}

[[gnu::always_inline]] static inline void checkOptions(std::size_t bytes, const TextOptions& options,
                                                       const char* call) {
    if (options.width && !(*options.width >= 0 && std::isfinite(*options.width)))
        fail("{}: width is {}; pass a finite number of 0 or more, or leave it out", call, *options.width);
    if (!(options.lineHeight >= 0 && options.lineHeight <= 1000))
        fail("{}: lineHeight is {}; pass a multiple of the font's own from 0 to 1000, such as 1.2", call,
             options.lineHeight);
    if (bytes > maxTextBytes)
        fail("{}: the text is {} bytes, over the limit of {}; split it", call, bytes, maxTextBytes);
}

void checkText(std::size_t bytes, const TextOptions& options, const char* call) { checkOptions(bytes, options, call); }

Block Font::typeset(std::string_view text, const TextOptions& options, const char* call) {
    if (facesReplaced_ != facesReplaced) [[unlikely]] {
        facesReplaced_ = facesReplaced;
        cache_ = {};
        digits_ = {};
        if (isPictures_) size_ = std::round(1 / faces_[0]->emsPerUnit());
    }
    if (options.size) checkSize(*options.size, call);
    const double size = options.size.value_or(size_);
    checkOptions(text.size(), options, call);

    const float width = options.width ? static_cast<float>(std::min(*options.width / size, 1e30))
                                      : std::numeric_limits<float>::infinity();
    text = digits_.zeroed(text, faces_);
    std::optional<Layout> layout = cache_.find(text, width);
    if (!layout) {
        static thread_local Typesetter typesetter;
        layout = cache_.add(text, width, typesetter.layOut(text, faces_, width));
        ++shapedCount_;
    }

    const FaceMetrics& metrics = faces_[0]->metrics();
    // A pixel font's lines lie on its own grid.
    const auto length = [&](double ems) { return isOnGrid_ ? std::round(ems * size_) * size / size_ : ems * size; };
    const double ascent = length(metrics.ascent), lineStep = length(metrics.lineHeight * options.lineHeight);
    return {digits_.restored(*layout), size, ascent, lineStep,
            ascent + length(metrics.descent) + lineStep * static_cast<double>(layout->lines.size() - 1)};
}

void Font::setFallbacks(Faces fallbacks) {
    faces_.resize(1);
    for (const Faces faces : {fallbacks, Face::builtIn()})
        for (const std::shared_ptr<Face>& face : faces)
            if (std::ranges::find(faces_, face) == faces_.end()) faces_.push_back(face);
    cache_ = {};
}

void Font::replaceFace(Face& face, Face fresh) {
    // Assigning would free its library before what was made with that.
    std::swap(face, fresh);
    ++facesReplaced;
}

void Font::release() {
    faces_.clear();
    cache_ = {};
}

}  // namespace text

Font::operator bool() const { return data_ && !data_->released(); }

double Font::size() const { return text::Font::of(*this, "font:size").size(); }

double Font::ascent() const { return text::Font::of(*this, "font:ascent").typeset({}, {}, "").ascent; }

double Font::descent() const {
    const text::Block line = text::Font::of(*this, "font:descent").typeset({}, {}, "");
    return line.height - line.ascent;
}

double Font::lineHeight() const { return text::Font::of(*this, "font:lineHeight").typeset({}, {}, "").lineStep; }

TextSize Font::measure(std::string_view text, const TextOptions& options) const {
    const text::Block block = text::Font::of(*this, "font:measure").typeset(text, options, "font:measure");
    const float width = std::ranges::max(block.layout.lines, {}, &text::Line::width).width;
    return {data_->tidied(width * block.size), block.height, static_cast<int>(block.layout.lines.size())};
}

Font Font::copy() const {
    constexpr const char* call = "font:copy";
    const text::Font& font = text::Font::of(*this, call);
    const auto made = std::make_shared<text::Font>(font.faces()[0], font.size(), font.filter(), call);
    made->setFallbacks(font.faces());
    return Font(made);
}

void Font::setFallbacks(std::span<const Font> fonts) {
    constexpr const char* call = "font:setFallbacks";
    text::Font& font = text::Font::of(*this, call);
    if (fonts.size() > text::maxFallbacks)
        fail("{}: there are {} fonts; pass at most {}", call, fonts.size(), text::maxFallbacks);
    std::vector<std::shared_ptr<text::Face>> faces;
    for (const Font& fallback : fonts) faces.push_back(text::Font::of(fallback, call).faces()[0]);
    font.setFallbacks(faces);
}

void Font::clearFallbacks() { text::Font::of(*this, "font:clearFallbacks").setFallbacks({}); }

void Font::release() {
    if (data_) data_->release();
}

}  // namespace corsac
