#pragma once

// Every shape is made of convex pieces. These are the questions that can be asked of one piece, or of two.

#include "physics3d/space.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace corsac::physics3d {

// A convex polyhedron round its centre of mass.
struct Hull {
    struct Face {
        Vector normal;
        double offset;
        std::vector<int> corners;  // counter-clockwise from outside
    };

    std::vector<Vector> points;
    std::vector<Face> faces;
};

// The face of a piece, which may be only an edge or a point.
struct Polygon {
    static constexpr int most = 16;

    std::array<Vector, std::size_t{2} * most + 4> points;  // with room for clipping by another
    int count = 0;
    Vector normal = zero;  // if it has three points or more

    void add(const Vector& point) {
        if (count < std::ssize(points)) points[count++] = point;
    }
};

struct Convex {
    // Round is a sphere or a capsule: all that is within `radius` of a segment along Y.
    enum Kind : std::uint8_t { Round, Cuboid, Cylinder, Polyhedron, Triangle };

    Kind kind = Round;
    // For a triangle, the origin is its middle and the columns lead to its corners.
    Transform place = Transform::getIdentity();
    Vector half = zero;  // of its size, without the radius
    double radius = 0;
    double inner = 0;  // the radius of a ball round its origin that fits inside
    const Hull* hull = nullptr;

    static Convex round(double radius, double halfSegment = 0);
    static Convex cuboid(const Vector& half);
    static Convex cylinder(double radius, double halfHeight);
    static Convex triangle(const Vector& a, const Vector& b, const Vector& c);

    Convex placed(const Transform& by) const {
        Convex moved = *this;
        moved.place = by * place;
        return moved;
    }
    const Vector& center() const { return place.getOrigin(); }
    Vector corner(int i) const { return center() + place.getBasis().getColumn(i); }
    Vector triangleNormal() const { return unit((corner(1) - corner(0)).cross(corner(2) - corner(0)), upwards); }
    Box bounds() const;

    // The piece made a little smaller. Two that touch have cores that do not, and the line between those is a good
    // normal.
    Convex core() const;
    // Its furthest point in a direction, without the radius.
    Vector support(const Vector& direction) const;
    // How far it reaches along a direction of length 1.
    double reach(const Vector& direction) const { return support(direction).dot(direction) + radius; }
    Polygon face(const Vector& direction) const;

    double hullScale = 1;
};

// How a piece `a` lies against a piece `b`.
struct Gap {
    double distance;  // negative if they overlap
    Vector normal;    // from b to a
    Vector point;     // on b
};

// Nothing if they are more than `limit` apart.
std::optional<Gap> gapBetween(const Convex& a, const Convex& b, double limit);
// Likewise, and quicker for two boxes. For those it has no point, and may fall short of a positive distance.
std::optional<Gap> contactGap(const Convex& a, const Convex& b, double limit);

struct Impact {
    double fraction;
    Vector normal, point;  // of what was hit
    double depth = 0;      // by which the two overlapped at the start
};

// Where `a` first meets `b` as it moves, up to that fraction of the motion. One that overlaps it meets it at once,
// unless it is moving out.
std::optional<Impact> sweep(const Convex& a, const Vector& motion, const Convex& b, double most);
// A ray that starts inside the piece does not hit it.
std::optional<Impact> shoot(const Vector& from, const Vector& motion, const Convex& piece, double most);

}  // namespace corsac::physics3d
