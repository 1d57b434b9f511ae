// Draw's text.

#include "api/batch/calls.hpp"
#include "api/draw_impl.hpp"
#include "api/glyph_cache.hpp"
#include "base/fail.hpp"
#include "draw2d/quick.hpp"
#include "frame/colors.hpp"
#include "text/rich.hpp"

#include <algorithm>
#include <utility>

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

namespace {

// Under a 3D camera text has no one size on the target, and is treated as turned so that it is not snapped.
constexpr double rasterSizeIn3D = 64;
constexpr const char* textCall = "draw:text";

api::TextState& textOf(Draw::Impl& draw) {
    if (!draw.text) draw.text = std::make_shared<api::TextState>();
    return *draw.text;
}

const Font& currentFont(api::TextState& state) {
    if (state.selected.data()) return state.selected;
    if (!state.standard) state.standard = text::defaultFont(text::defaultFontSize, "draw:font");
    return state.standard;
}

draw::Affine2 pixelsOf(const draw::Recorder& recorder, double size) {
    if (recorder.context.isFlat()) return recorder.flat.toPixels();
    return {{0, rasterSizeIn3D / size}, {-rasterSizeIn3D / size, 0}, {}};
}

// One drawing of a text's glyphs: its shadow, its outline, or the text itself.
struct Layer {
    std::uint32_t color = 0;
    double outline = 0;
    Vec2 shift;            // right and down
    bool isUnder = false;  // so a colour glyph takes its colour too
};

std::uint32_t fadedColor(const Color& color, double alpha) {
    return draw::packColor(color.r, color.g, color.b, std::clamp(color.a, 0.0, 1.0) * std::clamp(alpha, 0.0, 1.0));
}

std::vector<Layer> layersUnder(const Draw& target, const TextOptions& options) {
    const double alpha = target.color().a, width = options.outline ? options.outline->width : 0;
    draw::requireNotNegative(textCall, "the outline's width", width);
    if (options.outline) draw::requireClampedColor(textCall, "the outline's colour", options.outline->color);
    std::vector<Layer> layers;
    if (const std::optional<TextShadow>& shadow = options.shadow) {
        const Vec2 shift{shadow->x.value_or(shadow->distance), shadow->y.value_or(shadow->distance)};
        draw::requireUsable(textCall, "shadow.x shadow.y", shift.x, shift.y);
        draw::requireClampedColor(textCall, "the shadow's colour", shadow->color);
        layers.push_back({fadedColor(shadow->color, alpha), width, shift, true});
    }
    if (width > 0) layers.push_back({fadedColor(options.outline->color, alpha), width, {}, true});
    return layers;
}

// `top` is from `at` to the top of the block. Plain text has a copy of its own, which reads only the layer's colour.
template <bool IsLayered>
[[gnu::always_inline]] inline void drawGlyphs(Draw& target, api::TextState& state, text::Font& font,
                                              const text::Block& block, const TextOptions& options, double top, Vec2 at,
                                              const Layer& layer) {
    draw::Recorder& recorder = target.recorder();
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
    text::Strike strike = placement.strike;
    std::uint64_t strikeKey = state.strikeKey;
    const Vec2 onTarget = toPixels.apply(at.x, at.y);
    const draw::Pair exact{onTarget.x, onTarget.y},
        pixel{placement.pixel.x, yDown ? placement.pixel.y : -placement.pixel.y};
    draw::Pair origin = draw::Pair{at.x, at.y} + (text::nearestPixel(exact) - exact) * pixel;
    if constexpr (IsLayered) {
        if (layer.outline > 0) {
            strike.outline =
                text::outlineWidth(std::max(text::outlineNumber(layer.outline * placement.gridPerUnit), 1));
            strikeKey = api::GlyphCache::keyOf(strike);
        }
        // A shadow is whole pixels away, so that it neither blurs nor trembles as the text moves.
        const auto whole = [](double length, double unit) {
            return unit == 0 || length == 0
                       ? length
                       : std::copysign(std::max(std::round(std::abs(length) / unit), 1.0) * unit, length);
        };
        origin += draw::Pair{whole(layer.shift.x, placement.pixel.x),
                             whole(layer.shift.y, placement.pixel.y) * (yDown ? 1 : -1)};
    }
    const auto grid = recorder.flat.gridAt(origin, placement.cell);
    if (!draw::usable(draw::magnitude(grid.origin) + draw::magnitude(grid.across) + draw::magnitude(grid.down)))
        draw::failOnTransform(textCall);
    const text::Faces faces = font.faces();
    const std::uint32_t color = layer.color;
    recorder.context.ensureOpen();
    state.glyphs.enter(target.impl().recorder.context.frameId());
    text::forEachGlyph(block, options, placement, top,
                       [&](const text::PlacedGlyph& placed, int step, float across, float down) {
                           text::Face& face = *faces[placed.face];
                           const std::uint64_t key = api::GlyphCache::keyOf(face, strikeKey, placed.glyph, step);
                           const api::Glyph* found = state.glyphs.find(key);
                           if (!found) [[unlikely]]
                               found = &state.glyphs.add(target.impl(), face, IsLayered ? strike : placement.strike,
                                                         key, placed.glyph, step);
                           const api::Glyph& glyph = *found;
                           const draw::Floats cells = glyph.cells + draw::Floats{across, down, 0, 0};
                           const std::uint32_t tinted = IsLayered && layer.isUnder ? color : color | glyph.tint;
                           if (!recorder.flat.tryGlyph(grid, glyph.image, cells, tinted) && glyph.image.surface)
                               recorder.flat.glyph(textCall, grid, glyph.image, cells, tinted);
                       });
}

[[gnu::noinline]] void drawLayer(Draw& target, text::Font& font, const text::Block& block, const TextOptions& options,
                                 double top, Vec2 at, const Layer& layer) {
    drawGlyphs<true>(target, textOf(target.impl()), font, block, options, top, at, layer);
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

void Draw::text(std::string_view text, double x, double y) {
    static constexpr TextOptions plain;
    this->text(text, x, y, plain);
}

void Draw::text(std::string_view text, double x, double y, const TextOptions& options) {
    draw::requireUsable(textCall, "x y", x, y);
    if (impl_->keepsCalls) [[unlikely]]
        return api::keepText(*this, text, x, y, options);
    api::TextState& state = textOf(*impl_);
    text::Font& font = text::Font::of(currentFont(state), textCall);
    if (options.visible) [[unlikely]]
        return this->text(std::array{TextSpan{std::string(text)}}, x, y, options);
    const text::Block block = font.typeset(text, options, textCall);
    const double top = text::topOf(block, options, recorder_->flat.yDown());
    if (options.outline || options.shadow) [[unlikely]]
        for (const Layer& layer : layersUnder(*this, options))
            drawLayer(*this, font, block, options, top, {x, y}, layer);
    drawGlyphs<false>(*this, state, font, block, options, top, {x, y}, {.color = recorder_->context.color()});
}

void Draw::text(std::span<const TextSpan> spans, double x, double y) { text(spans, x, y, {}); }

void Draw::text(std::span<const TextSpan> spans, double x, double y, const TextOptions& options) {
    draw::requireUsable(textCall, "x y", x, y);
    if (impl_->keepsCalls) return api::keepText(*this, spans, x, y, options);
    if (options.visible && *options.visible < 0)
        fail("{}: visible is {}; pass 0 or more characters", textCall, *options.visible);
    for (const TextSpan& span : spans)
        if (span.color) draw::requireClampedColor(textCall, "a span's colour", *span.color);
    text::Font& base = text::Font::of(currentFont(textOf(*impl_)), textCall);
    const text::RichLayout& layout = text::typesetRich(base, spans, options, textCall);
    const double top =
        text::topOf({.ascent = layout.rows[0].ascent, .height = layout.height}, options, recorder_->flat.yDown());
    const double alpha = color().a;

    std::vector<text::PlacedGlyph> shown;
    const auto drawRuns = [&](const std::optional<Layer>& under) {
        for (const text::RichLayout::Run& run : layout.runs) {
            const TextSpan& span = spans[run.span];
            std::span<const text::PlacedGlyph> glyphs =
                std::span(layout.glyphs).subspan(run.firstGlyph, run.glyphCount);
            if (options.visible) {
                shown.clear();
                for (std::size_t i = 0; i < glyphs.size(); ++i)
                    if (std::cmp_less(layout.ordinals[run.firstGlyph + i], *options.visible))
                        shown.push_back(glyphs[i]);
                glyphs = shown;
            }
            Layer layer = under.value_or(Layer{.color = recorder_->context.color()});
            if (span.color)
                layer.color =
                    under ? fadedColor(draw::unpackColor(layer.color), span.color->a) : fadedColor(*span.color, alpha);
            const double size = text::sizeOf(span, base, options);
            const text::RichLayout::Row& row = layout.rows[run.row];
            const text::Line line{static_cast<std::uint32_t>(glyphs.size()), static_cast<float>(row.width / size)};
            drawLayer(*this, text::fontOf(span, base, textCall), {{{&line, 1}, glyphs}, size, row.baseline}, options,
                      top, {x, y}, layer);
        }
    };
    if (options.outline || options.shadow)
        for (const Layer& layer : layersUnder(*this, options)) drawRuns(layer);
    drawRuns(std::nullopt);
}

}  // namespace corsac
