#pragma once

// Textures that are not plain: those of other formats, with slices, or with mip levels from their files.

#include "api/draw_impl.hpp"
#include "formats/texels.hpp"

namespace corsac::api {

// What a texture of any kind is to be made of. Making one is safe on any thread.
struct TextureSource {
    // It cuts the picture as the options say, and multiplies it by its alpha.
    TextureSource(const char* call, formats::Texels given, const TextureOptions& options);
    static TextureSource ofFile(const std::string& path, const TextureOptions& options, int maxSide);

    // A plain one is left as it was given.
    bool isPlain() const;

    formats::Texels texels;
    TextureOptions options;
    bool opaque = false, isStraight = false;
};

// It has no layer.
Texture textureOf(Draw::Impl& draw, const char* call, const TextureSource& source);

// These are for texture.cpp, which has checked the rectangle.
void updateTexels(Draw::Impl& draw, draw::Surface& surface, const Bitmap& bitmap, int x, int y, int slice);
// Gives them with the count of a cube's slices filled in.
CanvasOptions checkedSlices(Draw::Impl& draw, int width, int height, CanvasOptions options);
void startSlicedCanvas(Draw::Impl& draw, const draw::Surface& surface);

}  // namespace corsac::api
