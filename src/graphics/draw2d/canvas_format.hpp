#pragma once

#include "gfx/device.hpp"

namespace corsac::render {

// Of the image that shaders read, which for a depth canvas holds distances.
gfx::Format formatOf(CanvasFormat format);

inline bool holdsFloats(CanvasFormat format) { return format != CanvasFormat::Rgba8; }

// Throws unless the device can do all that a view or a sprite may ask of such a canvas.
void checkCanvasFormat(const gfx::DeviceInfo& device, const CanvasOptions& options);

}  // namespace corsac::render
