#pragma once

#include <corsac/gfx.hpp>

namespace corsac {

class Draw;

/// Makes `gfx` resources for a Draw, and puts draw calls among its shapes: see docs/gfx.md. It holds nothing but that
/// Draw, which must outlast it. A call that throws changes nothing.
class RawDraw {
public:
    explicit RawDraw(Draw& draw) : draw_(&draw) {}

    gfx::Program createProgram(const gfx::ProgramSource& source) const;
    gfx::Texture createTexture(const gfx::TextureOptions& options) const;
    /// It starts at zero.
    gfx::Buffer createBuffer(std::uint64_t bytes) const;
    gfx::Buffer createBuffer(std::span<const std::byte> bytes) const;
    /// The bytes in a buffer that is shared with others, which is the cheap way for data that is new in each frame.
    gfx::Slice copy(std::span<const std::byte> bytes) const;

    /// What was drawn before one of these three calls keeps the old contents.
    void update(const gfx::Buffer& buffer, std::span<const std::byte> bytes, std::uint64_t offset = 0) const;
    /// The texels are in the texture's format, with rows from the top, and layer after layer.
    void update(const gfx::Texture& texture, std::span<const std::byte> texels, const gfx::Region& region) const;
    /// Fills every other mip level from the first.
    void makeMipmaps(const gfx::Texture& texture) const;

    /// A texture or canvas, for a `sampler2D`. It follows later changes, and its colours are multiplied by their alpha.
    gfx::Texture textureOf(const Texture& texture) const;

    /// Draws after all that the current view has drawn so far, under its clip and mask. Clip space covers the view's
    /// picture, and the call's own `viewport` and `scissor` count from the top left of that.
    void draw(const gfx::DrawCall& call) const;
    /// The size of the current view's picture in pixels.
    Size pixelSize() const;
    /// From the world, or the view's 2D coordinates, to clip space, where depth runs from 1 (near) to 0. It takes
    /// positions relative to `origin`, so that a scene far from the world's origin can stay precise.
    Mat4 toClip(const Vec3& origin = {}) const;

private:
    Draw* draw_;
};

}  // namespace corsac
