#pragma once

// Enlarging without a GPU, where a shader's pixel costs thirty times a copied one.

#include "post/screen_pass.hpp"

namespace corsac::render {

// Only a software rasteriser's window takes copies, and each of the `rows` must become a whole number of them.
bool paysToRepeatRows(const gfx::Device& device, const Target& destination, const Rect& picture, int rows);
// Shades each row of the `picture` that differs from the last, and copies the rest. It ends the open pass.
void drawRepeatingRows(Encoder& encoder, Passes& passes, const gfx::Texture& destination, const Rect& picture, int rows,
                       const ScreenShader& shader);

}  // namespace corsac::render
