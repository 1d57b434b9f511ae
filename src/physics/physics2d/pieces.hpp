#pragma once

// The convex pieces that the solver holds, as queries and characters see them.

#include "physics2d/state.hpp"

namespace corsac::physics2d {

// A circle, a convex polygon, or one edge of a chain.
struct Piece {
    b2Fixture* fixture = nullptr;
    int edge = 0;

    // From the data of a leaf of the world's tree.
    static Piece of(const void* leaf) {
        const auto& proxy = *static_cast<const b2FixtureProxy*>(leaf);
        return {proxy.fixture, proxy.childIndex};
    }
    ShapeState& shape() const { return shapeOf(fixture); }
};

// Where it is in the world, less `origin`. Work near the origin is as exact anywhere.
inline Convex convexOf(const Piece& piece, Vec2 origin) {
    Convex convex;
    const b2Shape* shape = piece.fixture->GetShape();
    if (shape->GetType() == b2Shape::e_circle) {
        convex = Convex::disc(fromB2(static_cast<const b2CircleShape*>(shape)->m_p), shape->m_radius);
    } else if (shape->GetType() == b2Shape::e_polygon) {
        const auto* polygon = static_cast<const b2PolygonShape*>(shape);
        for (; convex.count < polygon->m_count; ++convex.count)
            convex.points[convex.count] = fromB2(polygon->m_vertices[convex.count]);
    } else {
        const b2Vec2* ends = static_cast<const b2ChainShape*>(shape)->m_vertices + piece.edge;
        convex = {{fromB2(ends[0]), fromB2(ends[1])}, 2};
    }
    const b2Transform& frame = piece.fixture->GetBody()->GetTransform();
    return convex.placed(fromB2(frame.p) - origin, {frame.q.c, frame.q.s});
}

// Whether the piece is an edge of an outline, and `point` is on its solid side.
inline bool isBehind(const Piece& piece, const Convex& convex, Vec2 point) {
    return convex.count == 2 && piece.shape().geometry.isSolid &&
           cross(convex.points[1] - convex.points[0], point - convex.points[0]) > 0;
}

inline Vec2 velocityOf(const BodyState& body, Vec2 point) {
    return body.character ? body.character->velocity : fromB2(body.body->GetLinearVelocityFromWorldPoint(toB2(point)));
}

}  // namespace corsac::physics2d
