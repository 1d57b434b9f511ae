#include "love/font/font.hpp"

#include "data/unicode.hpp"
#include "files/reload.hpp"
#include "love/graphics/sprite_list.hpp"
#include "love/numbers.hpp"

#include <algorithm>
#include <utility>

namespace corsac::love {

Font::Font(const Rasterizer& rasterizer) : state_(std::make_shared<State>()) { replace(rasterizer); }

Font Font::share() const {
    Font other = *this;
    other.state_ = std::make_shared<State>(*state_);
    other.state_->sharesGlyphs = true;
    return other;
}

void Font::follow(const std::string& path) {
    files::reloadWhenSaved(path, state_, [](State& state) { state.wasSaved = true; });
}

bool Font::wasSaved() { return std::exchange(state_->wasSaved, false); }

void Font::replace(const Rasterizer& rasterizer) {
    auto glyphs = std::make_shared<Glyphs>(rasterizer.source, state_->sampler);
    glyphs->setFallbacks(state_->fallbacks);
    state_->glyphs = std::move(glyphs);
    state_->sharesGlyphs = false;
}

void Font::setFallbacks(const std::vector<Font>& fallbacks) {
    std::vector<std::shared_ptr<const GlyphSource>> sources;
    sources.reserve(fallbacks.size());
    for (const Font& font : fallbacks) sources.push_back(font.state_->glyphs->sharedSource());
    if (state_->sharesGlyphs) replace({state_->glyphs->sharedSource()});
    state_->glyphs->setFallbacks(sources);
    state_->fallbacks = std::move(sources);
}

void Font::setFilter(Filter minify, Filter magnify, double anisotropy) {
    const gfx::Sampler before = state_->sampler;
    state_->sampler.minify = minify;
    state_->sampler.magnify = magnify;
    state_->sampler.anisotropy = static_cast<std::uint8_t>(anisotropy > 1 ? std::min(anisotropy, 16.0) : 1);
    if (state_->sharesGlyphs && state_->sampler != before) replace({state_->glyphs->sharedSource()});
    state_->glyphs->setSampler(state_->sampler);
}

void Font::setLineHeight(double height) { state_->lineHeight = narrowed(height); }

FontLines Font::lines() const {
    const Glyphs& glyphs = *state_->glyphs;
    const FontMetrics& metrics = glyphs.source().metrics;
    return {glyphs.height(), glyphs.unitsOf(metrics.ascent), glyphs.unitsOf(metrics.descent), glyphs.baseline()};
}

bool Font::has(std::int64_t code) const { return state_->glyphs->has(static_cast<char32_t>(code)); }

float Font::kerning(std::int64_t left, std::int64_t right) const {
    return state_->glyphs->kerning(static_cast<char32_t>(left), static_cast<char32_t>(right));
}

float Font::width(const Characters& text) const { return textWidth(*state_->glyphs, text.all()); }

TextWrap Font::wrap(const Characters& text, double limit) const {
    TextWrap wrapped;
    for (const WrappedLine& line : wrapText(*state_->glyphs, text.all(), narrowed(limit))) {
        wrapped.width = std::max(wrapped.width, line.width);
        std::string& spelt = wrapped.lines.emplace_back();
        spelt.reserve(line.text.size());
        for (const Character& character : line.text) {
            if (character.code >= 0x80)
                data::appendUtf8(spelt, character.code);
            else if (character.code != '\r')
                spelt += static_cast<char>(character.code);
        }
    }
    return wrapped;
}

void Font::print(const Characters& text, double limit, TextAlign align) const {
    static GlyphQuads quads;
    quads.clear();
    quads.add(*state_->glyphs, text.all(), state_->lineHeight, narrowed(limit), align);
    quads.draw(Space::Transformed);
}

Text::Text(const Font& font) : font_(font), glyphs_(font.state_->glyphs) {}

void Text::noteChange() {
    wasDrawn_ = false;
    kept_.reset();
}

void Text::clear() {
    noteChange();
    characters_.clear();
    pieces_.clear();
    quads_.clear();
}

void Text::place(Piece& piece, std::span<const Character> text) {
    noteChange();
    const std::size_t first = quads_.size();
    piece.extent = quads_.add(*glyphs_, text, piece.lineHeight, piece.limit, piece.align);
    if (!piece.matrix) return;
    const auto [across, down, origin] = *piece.matrix;
    for (Quad& quad : quads_.from(first))
        for (Point* corner : {&quad.topLeft, &quad.bottomLeft, &quad.topRight})
            *corner = {across.x * corner->x + down.x * corner->y + origin.x,
                       across.y * corner->x + down.y * corner->y + origin.y};
}

void Text::append(const Characters& text, Piece piece) {
    piece.lineHeight = font_.lineHeight();
    piece.first = characters_.size();
    piece.size = text.all().size();
    place(piece, text.all());
    characters_.insert(characters_.end(), text.all().begin(), text.all().end());
    pieces_.push_back(piece);
}

void Text::set(const Characters& text, double limit, TextAlign align) {
    clear();
    if (text.size() > 0) append(text, {.limit = narrowed(limit), .align = align});
}

int Text::add(const Characters& text, double limit, TextAlign align, double a, double b, double c, double d, double x,
              double y) {
    const auto point = [](double first, double second) { return Point{narrowed(first), narrowed(second)}; };
    append(text,
           {.limit = narrowed(limit), .align = align, .matrix = std::array{point(a, b), point(c, d), point(x, y)}});
    return static_cast<int>(pieces_.size());
}

void Text::placeAll() {
    quads_.clear();
    glyphs_ = font_.state_->glyphs;
    for (Piece& piece : pieces_) place(piece, std::span(characters_).subspan(piece.first, piece.size));
}

void Text::setFont(const Font& font) {
    font_ = font;
    for (Piece& piece : pieces_) piece.lineHeight = font.lineHeight();
    placeAll();
}

TextExtent Text::extent(int piece) const {
    const std::size_t number = piece < 1 ? pieces_.size() : piece;
    return number >= 1 && number <= pieces_.size() ? pieces_[number - 1].extent : TextExtent{};
}

void Text::draw() {
    if (glyphs_ != font_.state_->glyphs) placeAll();
    constexpr std::size_t leastKept = 256;
    Painter* painter = Painter::current();
    if (!std::exchange(wasDrawn_, true) || quads_.size() < leastKept || !painter) return quads_.draw(Space::Local);
    if (!kept_) {
        const std::span<const std::byte> bytes = std::as_bytes(quads_.from(0));
        auto list = std::make_shared<SpriteList>();
        list->records.resize(bytes.size());
        std::ranges::copy(bytes, list->records.contents.bytes);
        kept_ = std::move(list);
    }
    quads_.forEachRun(
        [&](TextureBase& page, std::size_t first, std::size_t count) { kept_->draw(*painter, page, first, count); });
}

}  // namespace corsac::love
