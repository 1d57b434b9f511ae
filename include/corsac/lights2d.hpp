#pragma once

// Light and shadow for 2D scenes. See docs/lights2d.md.

#include <corsac/math.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace corsac {

class Draw;
class Tilemap;
namespace tilemap {
struct SolidOptions;
}
namespace lights2d {
struct State;
}

struct Lights2DOptions {
    Color ambient{0.2, 0.2, 0.25};  ///< what multiplies the colours that no light reaches
    double haze = 0;                ///< 0 to 1: how much light shows in the air itself
    double resolution = 0.5;        ///< of the light, as a share of the view's: 0.05 to 1
};

struct Light2DOptions {
    Color color;
    double intensity = 1;
    bool shadows = true;
    /// The radius of its source, which softens shadows. It is a thirtieth of the light's unless given.
    std::optional<double> size;
    /// How far it reaches into what casts a shadow. It is a fifth of the light's radius unless given.
    std::optional<double> depth;
    double softness = 0.5;  ///< 0 to 1: how much of a cone's angle fades
};

/// Copies refer to the same lights. Positions are in the coordinates that shapes have when `draw` is called.
class Lights2D {
public:
    explicit Lights2D(const Lights2DOptions& options = {});

    void setAmbient(const Color& color);
    void setHaze(double haze);

    // Walls, which cast shadows until they are cleared.

    /// Polygons of any shape and either winding, which may overlap.
    void addWalls(const std::vector<std::vector<Vec2>>& polygons);
    /// Borders with the solid side on their left, as physics2d::outlines gives them.
    void addOutlines(const std::vector<std::vector<Vec2>>& loops);
    /// What Tilemap::outlines gives. It follows later changes to the map.
    void addMap(const Tilemap& map);
    void addMap(const Tilemap& map, const tilemap::SolidOptions& options);
    void clearWalls();

    // Lights, and things that move and cast shadows. Add them in each frame, before `draw`.

    void point(double x, double y, double radius, const Light2DOptions& options = {});
    /// `direction` turns from +X towards +Y, and `angle` is half of the cone. Both are in radians.
    void cone(double x, double y, double radius, double direction, double angle, const Light2DOptions& options = {});
    /// It is turned about its own origin, which is then put on x, y.
    void polygon(std::span<const Vec2> points, double x = 0, double y = 0, double angle = 0);
    /// x, y is the middle of these two.
    void box(double x, double y, double width, double height, double angle = 0);
    void circle(double x, double y, double radius);

    /// Multiplies all that the current view has drawn so far by the light that falls on it.
    void draw(Draw& draw);

    /// Gives the memory back now. Any later use, through any copy, is an error.
    void release();

private:
    std::shared_ptr<lights2d::State> data_;
};

}  // namespace corsac
