#pragma once

#include "physics3d/convex.hpp"

#include <memory>
#include <span>

class btQuantizedBvh;
namespace corsac {
class Mesh;
}

namespace corsac::physics3d {

// The volume of something, and how that is spread.
struct Bulk {
    double amount = 0;
    Vector center = zero;
    btMatrix3x3 spread{0, 0, 0, 0, 0, 0, 0, 0, 0};  // the second moments about the centre

    static Bulk of(const Convex& piece);
    void add(const Bulk& other, const Transform& place = Transform::getIdentity(), double density = 1);
};

using Corners = std::array<Vector, 3>;

// A convex piece that owns its polyhedron.
struct HullPiece {
    std::unique_ptr<Hull> hull;
    Convex convex;
};

// The convex hull of the points, simplified if it has many corners. Nothing if they lie in one plane.
std::optional<HullPiece> hullOf(std::span<const Vector> points);
// A few convex pieces that cover a surface closely.
std::vector<HullPiece> decompose(std::vector<Corners> triangles);

using PieceVisitor = Visitor<const Convex&>;

// What a shape is made of, in its own coordinates.
class Pieces {
public:
    virtual ~Pieces() = default;

    // Visits at least the pieces that meet the box.
    virtual void within(const Box& box, PieceVisitor visit) const = 0;
    // Likewise for a moving box, as far as the fraction `most`, which the visitor may lower.
    virtual void along(const Box& box, const Vector& motion, const double& most, PieceVisitor visit) const = 0;
    virtual std::optional<Impact> shoot(const Vector& from, const Vector& motion, double most) const;

    Box bounds;
    Bulk bulk;
};

// Convex pieces or triangles that never change, so that many bodies can share them.
class Geometry final : public Pieces {
public:
    explicit Geometry(std::vector<Convex> pieces);
    explicit Geometry(std::vector<HullPiece> hulls);
    // Triangles without an area are left out.
    Geometry(std::vector<Vector> points, std::span<const std::uint32_t> indices);
    ~Geometry() override;

    void within(const Box& box, PieceVisitor visit) const override;
    void along(const Box& box, const Vector& motion, const double& most, PieceVisitor visit) const override;

    std::size_t size() const { return convexes_.size() + triangles_.size(); }
    Convex operator[](std::size_t i) const;
    // None if it is made of triangles.
    std::span<const Convex> convexes() const { return convexes_; }
    // For triangles, the convex pieces that stand in for them in a dynamic body. They are made at the first call.
    const Geometry& solid() const;

    mutable std::shared_ptr<Mesh> picture;  // made when it is first drawn

private:
    void finish();

    std::vector<Convex> convexes_;
    std::vector<std::unique_ptr<Hull>> hulls_;
    std::vector<Vector> points_;
    std::vector<std::array<std::uint32_t, 3>> triangles_;
    std::unique_ptr<btQuantizedBvh> tree_;  // unless there are only a few
    mutable std::unique_ptr<Geometry> solid_;
};

}  // namespace corsac::physics3d
