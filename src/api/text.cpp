// Draw's text and Assets' fonts.

#include "api/assets_impl.hpp"
#include "api/batch/calls.hpp"
#include "api/glyph_cache.hpp"
#include "base/fail.hpp"
#include "draw2d/quick.hpp"
#include "files/read.hpp"
#include "files/reload.hpp"

#include <algorithm>

namespace corsac {

struct api::TextState {
    Font selected;  // empty for the default
    Font standard;
    GlyphCache glyphs;
    // Of the last text, which the next most likely shares.
    text::Setting setting;
    std::optional<text::Placement> placement;
    std::uint64_t strikeKey = 0;
};

struct api::FontLibrary {
    Font find(const std::string& key) const {
        const auto found = fonts.find(key);
        return found == fonts.end() ? Font() : found->second;
    }

    // A game that asks for a new size in every frame must not fill the memory. A font that it does not hold, and has
    // not given fallbacks, can be made again.
    Font keep(const std::string& key, Font font) {
        if (fonts.size() >= sweepAt) {
            std::erase_if(fonts, [](const auto& entry) {
                const std::shared_ptr<text::Font>& kept = entry.second.data();
                return kept.use_count() == 1 && !hasFallbacks(*kept);
            });
            sweepAt = 2 * fonts.size() + spareFonts;
        }
        return fonts[key] = std::move(font);
    }

    static bool hasFallbacks(const text::Font& font) {
        const text::Faces builtIn = text::Face::builtIn();
        return !font.released() && std::ranges::any_of(font.faces().subspan(1), [&](const auto& face) {
            return std::ranges::find(builtIn, face) == builtIn.end();
        });
    }

    static constexpr std::size_t spareFonts = 64;
    std::size_t sweepAt = spareFonts;
    std::map<std::string, Font> fonts;
    std::map<std::string, std::weak_ptr<text::Face>> faces;  // so that every size shares one copy of its file
};

namespace {

// Under a 3D camera text has no one size on the target, and is treated as turned so that it is not snapped.
constexpr double rasterSizeIn3D = 64;

api::TextState& textOf(Draw::Impl& draw) {
    if (!draw.text) draw.text = std::make_shared<api::TextState>();
    return *draw.text;
}

api::FontLibrary& libraryOf(Assets::Impl& assets) {
    if (!assets.fonts) assets.fonts = std::make_shared<api::FontLibrary>();
    return *assets.fonts;
}

Font defaultFont(double size, const char* call) {
    return Font(std::make_shared<text::Font>(text::Face::builtIn()[0], size, Filter::Linear, call));
}

const Font& currentFont(api::TextState& state) {
    if (state.selected.data()) return state.selected;
    if (!state.standard) state.standard = defaultFont(text::defaultFontSize, "draw:font");
    return state.standard;
}

draw::Affine2 pixelsOf(const draw::Recorder& recorder, double size) {
    if (recorder.context.isFlat()) return recorder.flat.toPixels();
    return {{0, rasterSizeIn3D / size}, {-rasterSizeIn3D / size, 0}, {}};
}

}  // namespace

Font& api::selectedFont(Draw::Impl& draw) { return textOf(draw).selected; }

bool api::wasTextSnapped(Draw::Impl& draw) {
    const std::optional<text::Placement>& placement = textOf(draw).placement;
    return placement && placement->pixel != Vec2{};
}

void Draw::setFont(const Font& font) {
    text::Font::of(font, "draw:setFont");
    textOf(*impl_).selected = font;
}

void Draw::clearFont() {
    if (impl_->text) impl_->text->selected = {};
}

Font Draw::font() const { return currentFont(textOf(*impl_)); }

void Draw::text(std::string_view text, double x, double y) { this->text(text, x, y, {}); }

void Draw::text(std::string_view text, double x, double y, const TextOptions& options) {
    constexpr const char* call = "draw:text";
    draw::requireUsable(call, "x y", x, y);
    if (impl_->keepsCalls) [[unlikely]]
        return api::keepText(*this, text, x, y, options);
    draw::Recorder& recorder = *recorder_;
    api::TextState& state = textOf(*impl_);
    text::Font& font = text::Font::of(currentFont(state), call);
    const text::Block block = font.typeset(text, options, call);
    const bool yDown = recorder.flat.yDown();
    const draw::Affine2 toPixels = pixelsOf(recorder, block.size);
    const text::Setting setting{
        toPixels.across, yDown ? toPixels.up : -toPixels.up, block.size, font.size(), font.filter(), options.snap};
    if (setting != state.setting) {
        state.setting = setting;
        state.placement = text::place(setting);
        if (state.placement) state.strikeKey = api::GlyphCache::keyOf(state.placement->strike);
    }
    if (!state.placement) return;

    const text::Placement& placement = *state.placement;
    const text::Faces faces = font.faces();
    const std::uint64_t strikeKey = state.strikeKey;
    const Vec2 at = toPixels.apply(x, y);
    const draw::Pair exact{at.x, at.y}, pixel{placement.pixel.x, yDown ? placement.pixel.y : -placement.pixel.y};
    const auto grid =
        recorder.flat.gridAt(draw::Pair{x, y} + (text::nearestPixel(exact) - exact) * pixel, placement.cell);
    if (!draw::usable(draw::magnitude(grid.origin) + draw::magnitude(grid.across) + draw::magnitude(grid.down)))
        draw::failOnTransform(call);
    const std::uint32_t color = recorder.context.color();
    recorder.context.ensureOpen();
    state.glyphs.enter(impl_->recorder.context.frameId());
    text::forEachGlyph(block, options, placement, text::topOf(block, options, yDown),
                       [&](const text::PlacedGlyph& placed, int step, float across, float down) {
                           text::Face& face = *faces[placed.face];
                           const std::uint64_t key = api::GlyphCache::keyOf(face, strikeKey, placed.glyph, step);
                           const api::Glyph* found = state.glyphs.find(key);
                           if (!found) [[unlikely]]
                               found = &state.glyphs.add(*impl_, face, placement.strike, key, placed.glyph, step);
                           const api::Glyph& glyph = *found;
                           const draw::Floats cells = glyph.cells + draw::Floats{across, down, 0, 0};
                           if (!recorder.flat.tryGlyph(grid, glyph.image, cells, color | glyph.tint) &&
                               glyph.image.surface)
                               recorder.flat.glyph(call, grid, glyph.image, cells, color | glyph.tint);
                       });
}

Font Assets::font(const std::string& path, double size) { return font(path, size, {}); }

Font Assets::font(const std::string& path, double size, const FontOptions& options) {
    constexpr const char* call = "assets:font";
    api::FontLibrary& library = libraryOf(*impl_);
    const std::string faceKey = fmt::format("{} {}", options.index, path);
    const std::string key = fmt::format("{} {} {}", size, static_cast<int>(options.filter), faceKey);
    if (Font known = library.find(key)) return known;

    std::shared_ptr<text::Face> face = library.faces[faceKey].lock();
    if (!face) {
        const auto load = [path, index = options.index, context = fmt::format("{}: '{}'", call, path)] {
            std::optional<std::string> bytes = files::read(path);
            if (!bytes) fail("{}: {}", context, files::whyUnreadable(path));
            return text::Face(std::move(*bytes), index, context);
        };
        library.faces[faceKey] = face = std::make_shared<text::Face>(load());
        files::reloadWhenSaved(path, face, [load](text::Face& old) { text::Font::replaceFace(old, load()); });
    }
    return library.keep(key, Font(std::make_shared<text::Font>(std::move(face), size, options.filter, call)));
}

Font Assets::font(double size) {
    api::FontLibrary& library = libraryOf(*impl_);
    const std::string key = fmt::format("{}", size);
    if (Font known = library.find(key)) return known;
    return library.keep(key, defaultFont(size, "assets:font"));
}

}  // namespace corsac
