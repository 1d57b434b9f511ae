#include "api/batch/calls.hpp"

#include "api/batch/recording.hpp"
#include "api/batch/restorer.hpp"
#include "api/draw_impl.hpp"

namespace corsac::api {

namespace {

template <class Words>
void keepWords(Draw& draw, Words words, double x, double y, const TextOptions& options) {
    const Font font = draw.font();
    const auto run = [font, x, y, options, kept = std::move(words)](Draw& into) {
        const Restorer selecting(selectedFont(into.impl()), font);
        into.text(kept, x, y, options);
        return wasTextSnapped(into.impl()) ? std::optional(Vec2{x, y}) : std::nullopt;
    };
    draw.impl().recording->keep(draw, run, font);
}

}  // namespace

void keepText(Draw& draw, std::string_view text, double x, double y, const TextOptions& options) {
    keepWords(draw, std::string(text), x, y, options);
}

void keepText(Draw& draw, std::span<const TextSpan> spans, double x, double y, const TextOptions& options) {
    keepWords(draw, std::vector(spans.begin(), spans.end()), x, y, options);
    for (const TextSpan& span : spans)
        if (span.font) draw.impl().recording->needFont(*span.font);
}

void keepPolyline(Draw& draw, std::span<const Vec2> points, const LineOptions& options) {
    auto run = [options, kept = std::vector(points.begin(), points.end())](Draw& into) {
        into.polyline(kept, options);
        return std::optional<Vec2>();
    };
    draw.impl().recording->keep(draw, std::move(run), {});
}

void keepPolygon(Draw& draw, std::span<const Vec2> points, const PolygonOptions& options) {
    auto run = [options, kept = std::vector(points.begin(), points.end())](Draw& into) {
        into.polygon(kept, options);
        return std::optional<Vec2>();
    };
    draw.impl().recording->keep(draw, std::move(run), {});
}

}  // namespace corsac::api
