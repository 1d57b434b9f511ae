#pragma once

#include <cstdint>

namespace corsac {

/// How a pixel is kept in memory. Formats that end in `f` hold floats, and the others 0 to 1. A missing green or blue
/// reads as 0, and a missing alpha as 1. The last five pack their channels into one number, as Vulkan does.
enum class PixelFormat : std::uint8_t {
    R8,
    Rg8,
    Rgba8,
    R16,
    Rg16,
    Rgba16,
    R16f,
    Rg16f,
    Rgba16f,
    R32f,
    Rg32f,
    Rgba32f,
    Rgba4,
    Rgb5a1,
    Rgb565,
    Rgb10a2,
    Rg11b10f
};

/// An `Image` is one picture. The layers of a `Cube` are its faces +X, -X, +Y, -Y, +Z and -Z, and those of a `Volume`
/// are its slices, which filtering mixes and mip levels halve.
enum class TextureKind : std::uint8_t { Image, Array, Cube, Volume };

}  // namespace corsac
