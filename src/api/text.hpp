#pragma once

#include <corsac/draw.hpp>
#include <corsac/font.hpp>

namespace corsac::api {

// What Draw::text does with spans.
void drawSpans(Draw& target, std::span<const TextSpan> spans, double x, double y, const TextOptions& options);

}  // namespace corsac::api
