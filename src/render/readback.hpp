#pragma once

#include "gfx/commands.hpp"

#include <corsac/pixels.hpp>

namespace corsac::render {

// A copy of an image on its way to the CPU.
class Readback {
public:
    // Records the copy.
    Readback(gfx::Device& device, gfx::Commands& commands, const gfx::Texture& image);
    // Call it once those commands have finished.
    Pixels pixels() const;

private:
    Size size_;
    gfx::Format format_;
    gfx::Buffer buffer_;
};

// Divides each colour by its alpha.
void unmultiply(Pixels& pixels);

}  // namespace corsac::render
