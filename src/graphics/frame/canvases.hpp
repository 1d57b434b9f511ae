#pragma once

// The canvases that a view draws into.

#include "frame/view.hpp"

#include <corsac/draw.hpp>

namespace corsac::draw {

// Those for colours in order, and then the one for depth.
std::vector<const Canvas*> canvasesOf(const ViewOptions& options);

// Throws unless a view can draw into them together. They must be alive.
void checkCanvases(const ViewOptions& options);
void setCanvases(View& view, const ViewOptions& options);

// Post-processing draws a scene off screen, into one image and at a size of its own, so it throws for any other view.
void requireOneCanvas(const char* call, const View& view);

}  // namespace corsac::draw
