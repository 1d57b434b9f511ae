#pragma once

#include <corsac/math.hpp>
#include <corsac/pixels.hpp>
#include <corsac/texels.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace corsac {

class Bitmap;

namespace draw {
struct Image;
}

enum class Filter : std::uint8_t { Linear, Nearest };

/// What lies outside 0..1. `Auto` clamps a shape whose uv stays inside, and repeats on one whose uv does not.
enum class Wrap : std::uint8_t { Auto, Clamp, Repeat, Mirror };

struct TextureOptions {
    Filter filter = Filter::Linear;
    Wrap wrap = Wrap::Auto;
    bool mipmaps = true;
    int rows = 1;                ///< equal horizontal bands that filtering never mixes
    double emission = 0;         ///< added to the ambient light
    bool cutout = false;         ///< texels under half alpha are holes, in depth and shadows too
    bool premultiplied = false;  ///< the pixels' colours are already multiplied by their alpha
    std::optional<Wrap> wrapV;   ///< down the texture, if that differs from `wrap`
    /// Any but `Image` cuts the picture into slices, for a shader to read. A file that has slices keeps its own kind.
    TextureKind kind = TextureKind::Image;
    int slices = 0;  ///< how many lie one under another in the picture; with 0 they are square, in a column or a row
    friend bool operator==(const TextureOptions&, const TextureOptions&) = default;
};

/// The channels of a canvas. Those that end in `f` are floats, which hold values above 1 and below 0. A `Depth` canvas
/// is a view's depth buffer, and is read as the distance in front of that view's camera. `Srgba8` holds 0 to 1
/// in 8 bits, with finer steps near 0, which suits linear light.
enum class CanvasFormat : std::uint8_t { Rgba8, Rgba16f, Rgba32f, Rg16f, Rg32f, R16f, R32f, Depth, Srgba8 };

struct CanvasOptions {
    Filter filter = Filter::Linear;
    Wrap wrap = Wrap::Auto;
    bool mipmaps = false;
    int msaa = 1;  ///< samples per pixel; the device's nearest lower count is used
    CanvasFormat format = CanvasFormat::Rgba8;
    TextureKind kind = TextureKind::Image;  ///< views draw into any other kind through Canvas::slice
    int slices = 1;                         ///< of an array or a volume; a cube has 6
    int levels = 1;                         ///< mip levels that the game draws itself, in place of `mipmaps`
};

/// Something that can be drawn as a sprite or selected as a texture: a whole texture or a region of one. Copies refer
/// to the same image, and the texture lives as long as any of them or of its regions does.
class Image {
public:
    Image() = default;
    explicit Image(std::shared_ptr<draw::Image> data) : data_(std::move(data)) {}

    /// False for a default-constructed image and once the texture is released.
    explicit operator bool() const;
    int width() const;
    int height() const;

    /// The point that Draw::sprite places and turns about, in pixels from the top left. It starts at the centre.
    void setOrigin(double x, double y);
    Vec2 origin() const;

    /// A part of this image, in pixels from its top left. Filtering never reaches outside it.
    Image region(int x, int y, int width, int height) const;
    /// The whole cells of a sprite sheet, row by row, with `margin` pixels around the sheet and `spacing` between them.
    std::vector<Image> grid(int cellWidth, int cellHeight, int margin = 0, int spacing = 0) const;

    /// For the engine's own use.
    const std::shared_ptr<draw::Image>& data() const { return data_; }

private:
    std::shared_ptr<draw::Image> data_;
};

class Texture : public Image {
public:
    using Image::Image;

    /// The number by which Draw::setTexture and a mesh's tiles can name it, or -1 unless it is a plain picture of
    /// 8 bits. Asking for it keeps the texture alive until it is released.
    int layer() const;
    const TextureOptions& options() const;
    TextureKind kind() const;
    int slices() const;

    /// Replaces every pixel, or those of a rectangle. What was drawn before the call keeps the old ones.
    void update(std::span<const std::uint8_t> rgba);
    void update(std::span<const std::uint8_t> rgba, int x, int y, int width, int height);
    /// Likewise from a bitmap of any format, whose top left goes to x, y of that slice.
    void update(const Bitmap& bitmap, int x = 0, int y = 0, int slice = 0);

    /// Gives the memory back now. Any later use, through any copy or region, is an error.
    void release();
};

/// A texture that views draw into. It starts transparent, and keeps its contents until a view clears it.
class Canvas : public Texture {
public:
    using Texture::Texture;

    CanvasFormat format() const;
    /// One slice of one mip level, both counted from 0, as a canvas of its own. What views draw there shows in this
    /// one.
    Canvas slice(int index, int level = 0) const;

    /// Its contents after the last finished frame, cut off at 0 and 1. Waits for the GPU.
    Pixels readPixels() const;
    /// Likewise, with every value as it is. A missing green or blue is 0, and a missing alpha is 1.
    FloatPixels readFloats() const;
};

}  // namespace corsac
