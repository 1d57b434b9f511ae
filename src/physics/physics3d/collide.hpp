#pragma once

#include "physics3d/state.hpp"

namespace corsac::physics3d {

// Finds the contact points of pairs. Each worker has its own, and changes only the pairs that it is given.
class Collider {
public:
    // All of them have the same part as `a`. A seam between their other parts is then known for one.
    void collide(std::span<Pair* const> pairs);

private:
    // One piece of `b` near one of `a`.
    struct Touch {
        std::size_t pair;
        Convex piece;
        Gap gap;
    };

    struct Point {
        std::size_t pair;
        Vector onB, normal;
        double gap;
    };

    struct Plane {
        Vector normal;
        double offset;
    };

    void collidePiece(const Convex& own, std::span<Pair* const> pairs, const Vector& origin, double margin);
    void addTouch(const Convex& own, const Touch& touch, bool isSolid, double margin);
    double addFaces(const Convex& own, const Touch& touch, Vector normal, double margin);
    void keepFour(std::span<const Point> group, double margin);
    void store(Pair& pair, std::span<Point> points, const Vector& origin, double margin);

    std::vector<Touch> touches_;
    std::vector<const Touch*> order_;
    std::vector<Plane> planes_;
    std::vector<Point> points_, kept_;
    std::vector<btManifoldPoint> old_;
};

// The least gap between two parts if it is within the limit, with its point in the world.
std::optional<Gap> gapBetween(const Part& a, const Part& b, double limit);

// Whether something that meets a one-way part by this normal of the part, and this deep, is held by it.
inline bool isHeldBy(const Part& oneWay, const Vector& normal, double depth, double slack) {
    return normal.dot(oneWay.up()) > 0.5 && depth <= slack;
}

}  // namespace corsac::physics3d
