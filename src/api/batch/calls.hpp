#pragma once

// While Draw::Impl::keepsCalls, the calls whose quads depend on the size of a pixel come here. Each is made at once,
// and again when the batch is drawn at another size.

#include <corsac/draw.hpp>
#include <corsac/font.hpp>

namespace corsac::api {

void keepText(Draw& draw, std::string_view text, double x, double y, const TextOptions& options);
void keepText(Draw& draw, std::span<const TextSpan> spans, double x, double y, const TextOptions& options);
void keepPolyline(Draw& draw, std::span<const Vec2> points, const LineOptions& options);
void keepPolygon(Draw& draw, std::span<const Vec2> points, const PolygonOptions& options);

// These two are in text.cpp. The font is empty for the default.
Font& selectedFont(Draw::Impl& draw);
// Whether the last text was moved to start on a whole pixel.
bool wasTextSnapped(Draw::Impl& draw);

}  // namespace corsac::api
