#pragma once

#include "text/face.hpp"

namespace corsac::text {

// Scales a glyph about its origin. Under Rendering::Mono its pixels stay blocks.
void resize(GlyphBitmap& bitmap, float scale, Rendering rendering);
// Makes it a white silhouette that is `reach` pixels larger on every side. Under Rendering::Mono its corners are
// square.
void dilate(GlyphBitmap& bitmap, float reach, Rendering rendering);

}  // namespace corsac::text
