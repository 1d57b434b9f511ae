#pragma once

#include <corsac/math.hpp>

#include <cstdint>

namespace corsac {

struct ShapeOptions {
    double outline = 0;  ///< the width of a line centred on the shape's edge; 0 fills the shape
};

enum class Join : std::uint8_t { Miter, Bevel, Round };
enum class Cap : std::uint8_t { Butt, Square, Round };

struct LineOptions {
    double width = 1;
    Join join = Join::Miter;  ///< a miter longer than four widths becomes a bevel
    Cap cap = Cap::Butt;
    bool closed = false;
};

struct PolygonOptions {
    double outline = 0;  ///< as in ShapeOptions
    Join join = Join::Miter;
};

/// A corner of a raw 2D triangle. Its colour multiplies the current one, and its uv is in the selected texture.
struct Vertex2D {
    float x = 0, y = 0;
    float u = 0, v = 0;
    float r = 1, g = 1, b = 1, a = 1;
};

/// The margins of an image, in its pixels, that keep their size when the rest is stretched.
struct Borders {
    int left = 0, top = 0, right = 0, bottom = 0;
};

}  // namespace corsac
