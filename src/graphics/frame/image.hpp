#pragma once

#include "frame/lanes.hpp"
#include "frame/records.hpp"

#include <corsac/texture.hpp>

#include <string>

namespace corsac::draw {

// Names one frame of one Draw. No two are equal, so a cache stamped with one is never taken for another's.
using Stamp = std::uint64_t;
Stamp newStamp();

// A texture's room on the GPU, which the renderer defines. A frame holds those that it draws.
struct Storage {
    virtual ~Storage() = default;

    bool own = false;  // an image to itself, rather than part of an atlas page
    int x = 0, y = 0, page = 0;
    int width = 0, height = 0, levels = 1;
    Stamp id = newStamp(), usedIn = 0;
    std::shared_ptr<Storage> standalone;  // an own copy of one in the atlas, once a sampler needs it alone
    bool isLargeTile = false;             // a copy of an own one, for a mesh's tiles, with a page to itself

    // Of an own one.
    std::array<bool, 2> mirrors{};  // its sampler does along u and v, where it repeats
    uint key = 0;                   // its paints name it by this, so no batch holds two with the same
    Stamp batchedIn = 0;            // the last batch of quads that holds it
    TextureKind kind = TextureKind::Image;
    int slices = 1;
    bool isStraight = false;  // its texels are compressed, and so could not be multiplied by their alpha

    // Of a canvas.
    CanvasFormat format = CanvasFormat::Rgba8;
    int samples = 1;
    int maxTargets = 1;            // how many its device draws colours into at once
    bool hasAllDistances = false;  // it holds depth, and one view has covered all of it
    std::weak_ptr<Storage> whole;  // the canvas of which it is a slice
};

struct Surface {
    int width = 0, height = 0;
    TextureOptions options;
    std::shared_ptr<Storage> storage;  // null once released
    bool opaque = false;               // every texel is
    bool isCanvas = false;
    bool isPlain = true;  // one picture of 8-bit RGBA, whose mip levels the engine makes
    int layer = -1;
    std::string path;           // of its file, if it has one
    std::weak_ptr<void> owner;  // the Draw that made it
    Stamp ownerId = 0;
};

// A paint in the frame's table, and what a batch needs in order to draw with it.
struct PaintRef {
    uint index = 0;
    uint uses = 0;
    Storage* own = nullptr;
};

// A rectangle of a surface.
struct Image {
    std::shared_ptr<Surface> surface;
    int x = 0, y = 0, width = 0, height = 0;
    Vec2 origin;

    // Its paints in the frame that last drew it: for uv that stays inside 0..1, and for uv that does not.
    struct Cached {
        Stamp stamp = 0;
        PaintRef paint;
    };
    mutable std::array<Cached, 2> cache{};
    // Likewise its quad at its own size.
    struct Sprite : Cached {
        Pair toCorner{}, across{};
        Floats up{};
    };
    mutable Sprite sprite{};
};

struct UvRect {
    double u0 = 0, v0 = 0, u1 = 1, v1 = 1;
    friend bool operator==(const UvRect&, const UvRect&) = default;
};

// The paint that shows `rect` of `image`, whose texels are in `storage`. `uvOutside` says that the shape's own uv
// leaves 0..1. It throws for a texture that has slices.
Paint paintOf(const Image& image, const Storage& storage, const UvRect& rect, bool uvOutside);

// The `use` flags that drawing with `paint` needs.
uint usesOf(const Paint& paint, const Surface& surface);

// The GLSL type that reads it.
const char* samplerTypeOf(TextureKind kind);

// As in "the texture 'fox.png'".
std::string describe(const Surface& surface);

// Throws unless there is an image and its texture has not been released.
const Image& requireLive(const char* call, const Image* image);

}  // namespace corsac::draw
