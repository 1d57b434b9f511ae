#pragma once

#include "gfx/device.hpp"

namespace corsac::render {

// What a depth canvas holds where no view has been. It is beyond any camera's far plane, and its square is finite.
inline constexpr float noDistance = 1e18F;

// Of the image that shaders read, which for a depth canvas holds distances.
gfx::Format formatOf(CanvasFormat format);

// Shaders read and write linear values in it, which for Srgba8 the device keeps between 0 and 1.
inline bool holdsFloats(CanvasFormat format) { return format != CanvasFormat::Rgba8; }

// Throws unless the device can do all that a view or a sprite may ask of such a canvas.
void checkCanvasFormat(const gfx::DeviceInfo& device, const CanvasOptions& options);

}  // namespace corsac::render
