#pragma once

#include "shapes/outline.hpp"

#include <corsac/shapes.hpp>

namespace corsac::shapes {

// Turns polylines into triangles. It keeps its buffers, so that it stops allocating.
//
// Triangles overlap only where the line crosses itself, or turns more tightly than its segments have room for.
class Stroker {
public:
    // All numbers must be finite. `pixel` is the size of one in the points' units. The result lasts until the next
    // call.
    Tessellation stroke(std::span<const Vec2> points, const LineOptions& options, double pixel);

private:
    // A cut across the stroke.
    struct Section {
        Rim left, right;
    };
    // Where the segment before a corner ends, and where the one after it starts.
    struct Joint {
        Section in, out;
    };

    double setback(std::size_t corner) const;
    bool hasRoom(std::size_t corner) const;
    Joint addJoin(std::size_t corner);
    Section addCap(Vec2 at, Vec2 outwards, double segmentLength);
    void addSegment(const Section& from, const Section& to);
    void addArc(Vec2 pivot, Vec2 centre, Vec2 normal, double angle, const Rim& last);
    inline void addWedge(const Vec2& pivot, const Rim& from, const Rim& to);
    inline void addSolid(const Vec2& a, const Vec2& b, const Vec2& c);
    Rim rim(Vec2 at, Vec2 offset) const { return {at + offset * solidRadius_, at + offset * clearRadius_}; }

    LineOptions options_;
    double pixel_ = 1, solidRadius_ = 0, clearRadius_ = 0;
    std::vector<Corner> corners_;
    std::vector<double> setbacks_;
    TriangleList triangles_;
};

}  // namespace corsac::shapes
