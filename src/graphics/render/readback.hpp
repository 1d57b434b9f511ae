#pragma once

#include "gfx/commands.hpp"

#include <corsac/pixels.hpp>

namespace corsac::render {

// A copy of an image on its way to the CPU.
class Readback {
public:
    // Records the copy.
    Readback(gfx::Device& device, gfx::Commands& commands, const gfx::Texture& image);
    // Call these once those commands have finished. The first is for 8-bit images, and the second for any canvas.
    Pixels pixels() const;
    FloatPixels floats() const;

private:
    Size size_;
    gfx::Format format_;
    gfx::Buffer buffer_;
};

// Divides each colour by its alpha.
void unmultiply(Pixels& pixels);
void unmultiply(FloatPixels& pixels);
// Cuts each value off at 0 and 1.
Pixels toBytes(const FloatPixels& pixels);

}  // namespace corsac::render
