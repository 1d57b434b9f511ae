// Shapes and fixtures. An end of an edge or a chain that has no ghost vertex has itself in that place.

#include "love/physics/state.hpp"

#include <box2d/b2_distance.h>

#include <cmath>
#include <span>

namespace corsac::love::physics {

namespace {

// A list of a shape's points. Box2D keeps an edge's two side by side.
std::span<const b2Vec2> pointsOfShape(const b2Shape& shape) {
    if (shape.GetType() == b2Shape::e_edge) return {&static_cast<const b2EdgeShape&>(shape).m_vertex1, 2};
    if (shape.GetType() == b2Shape::e_chain) {
        const auto& chain = static_cast<const b2ChainShape&>(shape);
        return {chain.m_vertices, static_cast<std::size_t>(chain.m_count)};
    }
    const auto& polygon = static_cast<const b2PolygonShape&>(shape);
    return {polygon.m_vertices, static_cast<std::size_t>(polygon.m_count)};
}

struct GhostVertex {
    b2Vec2& ghost;
    b2Vec2 end;
};

GhostVertex ghostOf(b2Shape& shape, ShapeValue which) {
    const bool isNext = which == ShapeValue::NextVertex;
    const b2Vec2 end = isNext ? pointsOfShape(shape).back() : pointsOfShape(shape).front();
    if (shape.GetType() == b2Shape::e_edge) {
        auto& edge = static_cast<b2EdgeShape&>(shape);
        return {isNext ? edge.m_vertex3 : edge.m_vertex0, end};
    }
    auto& chain = static_cast<b2ChainShape&>(shape);
    return {isNext ? chain.m_nextVertex : chain.m_prevVertex, end};
}

int checkedChild(const b2Shape& shape, int child) {
    if (shape.GetType() != b2Shape::e_chain) return 0;
    expect(child >= 0 && child < shape.GetChildCount(), "0 <= index && index < m_count - 1");
    return child;
}

b2Transform placeOfShape(Address body, float x, float y, float angle) {
    return body != 0 ? objectAt<b2Body>(body)->GetTransform() : b2Transform(toMeters(x, y), b2Rot(angle));
}

b2MassData massOfShape(const b2Shape& shape, float density) {
    b2MassData data = {};
    shape.ComputeMass(&data, density);
    return data;
}

}  // namespace

Shape::Shape(ShapeKind kind, const std::vector<double>& numbers) {
    const auto at = [&](std::size_t index) { return static_cast<float>(numbers.at(index)); };
    std::vector<b2Vec2> points;
    for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) points.push_back(toMeters(at(i), at(i + 1)));
    const int count = static_cast<int>(points.size());
    if (kind == ShapeKind::Circle) {
        const auto circle = std::make_shared<b2CircleShape>();
        circle->m_p = points.at(0), circle->m_radius = toMeters(at(2));
        shape_ = circle;
    } else if (kind == ShapeKind::Edge) {
        const auto edge = std::make_shared<b2EdgeShape>();
        edge->SetOneSided(points.at(0), points.at(0), points.at(1), points.at(1));
        shape_ = edge;
    } else if (kind == ShapeKind::Chain || kind == ShapeKind::Loop) {
        const auto chain = std::make_shared<b2ChainShape>();
        expect(count >= (kind == ShapeKind::Loop ? 3 : 2), kind == ShapeKind::Loop ? "count >= 3" : "count >= 2");
        if (kind == ShapeKind::Loop)
            chain->CreateLoop(points.data(), count);
        else
            chain->CreateChain(points.data(), count, points.front(), points.back());
        shape_ = chain;
    } else {
        const auto polygon = std::make_shared<b2PolygonShape>();
        if (kind == ShapeKind::Rectangle)
            polygon->SetAsBox(toMeters(at(2) / 2), toMeters(at(3) / 2), points.at(0), at(4));
        else
            polygon->Set(points.data(), count);
        shape_ = polygon;
    }
}

Shape Shape::copy(Address shape, int child) {
    const b2Shape& it = *objectAt<b2Shape>(shape);
    Shape made;
    if (it.GetType() == b2Shape::e_circle) {
        made.shape_ = std::make_shared<b2CircleShape>(static_cast<const b2CircleShape&>(it));
    } else if (it.GetType() == b2Shape::e_edge) {
        made.shape_ = std::make_shared<b2EdgeShape>(static_cast<const b2EdgeShape&>(it));
    } else if (it.GetType() == b2Shape::e_polygon) {
        made.shape_ = std::make_shared<b2PolygonShape>(static_cast<const b2PolygonShape&>(it));
    } else if (const auto& chain = static_cast<const b2ChainShape&>(it); child >= 0) {
        const auto edge = std::make_shared<b2EdgeShape>();
        chain.GetChildEdge(edge.get(), child);
        made.shape_ = edge;
    } else {
        const auto other = std::make_shared<b2ChainShape>();
        other->CreateChain(chain.m_vertices, chain.m_count, chain.m_prevVertex, chain.m_nextVertex);
        made.shape_ = other;
    }
    return made;
}

Address Shape::address() const { return addressOf(shape_.get()); }

Values shapeValue(Address shape, ShapeValue which, float density) {
    b2Shape& it = *objectAt<b2Shape>(shape);
    switch (which) {
    case ShapeValue::Radius: return {toPixels(it.m_radius)};
    case ShapeValue::Point: return toPixels(static_cast<b2CircleShape&>(it).m_p, b2Vec2_zero);
    case ShapeValue::ChildCount: return {static_cast<float>(it.GetChildCount())};
    case ShapeValue::Convex: return {truth(static_cast<b2PolygonShape&>(it).Validate())};
    case ShapeValue::Mass: {
        const b2MassData data = massOfShape(it, density);
        return {toPixels(data.center.x), toPixels(data.center.y), data.mass, toSquarePixels(data.I)};
    }
    default: {
        const GhostVertex vertex = ghostOf(it, which);
        return {toPixels(vertex.ghost.x), toPixels(vertex.ghost.y), truth(vertex.ghost != vertex.end)};
    }
    }
}

void setShapeValue(Address shape, ShapeValue which, float a, float b) {
    b2Shape& it = *objectAt<b2Shape>(shape);
    if (which == ShapeValue::Radius) it.m_radius = toMeters(a);
    if (which == ShapeValue::Point) static_cast<b2CircleShape&>(it).m_p = toMeters(a, b);
    if (which != ShapeValue::PreviousVertex && which != ShapeValue::NextVertex) return;
    const GhostVertex vertex = ghostOf(it, which);
    vertex.ghost = std::isnan(a) ? vertex.end : toMeters(a, b);
}

int listPoints(Address shape) {
    std::vector<double>& items = startList();
    for (const b2Vec2 point : pointsOfShape(*objectAt<b2Shape>(shape))) {
        items.push_back(toPixels(point.x));
        items.push_back(toPixels(point.y));
    }
    return static_cast<int>(items.size());
}

bool containsPoint(Address shape, Address body, float x, float y, float angle, float pointX, float pointY) {
    return objectAt<b2Shape>(shape)->TestPoint(placeOfShape(body, x, y, angle), toMeters(pointX, pointY));
}

Values castAtShape(Address shape, Address body, float x, float y, float angle, int child, float x1, float y1, float x2,
                   float y2, float maxFraction) {
    const b2Shape& it = *objectAt<b2Shape>(shape);
    b2RayCastOutput hit = {};
    const b2RayCastInput ray = {toMeters(x1, y1), toMeters(x2, y2), maxFraction};
    if (!it.RayCast(&hit, ray, placeOfShape(body, x, y, angle), checkedChild(it, child))) return {};
    return {hit.normal.x, hit.normal.y, hit.fraction, 1};
}

Values boundsOfShape(Address shape, float x, float y, float angle, int child) {
    const b2Shape& it = *objectAt<b2Shape>(shape);
    b2AABB box = {};
    it.ComputeAABB(&box, placeOfShape(0, x, y, angle), checkedChild(it, child));
    return toPixels(box.lowerBound, box.upperBound);
}

Address newFixture(Address body, Address shape, int id, float density) {
    b2Body& it = *objectAt<b2Body>(body);
    b2FixtureDef definition;
    definition.shape = objectAt<b2Shape>(shape);
    definition.density = density;
    definition.userData.pointer = id;
    // A shape with no area throws here, and not once it is on the body.
    if (density > 0 && it.GetType() == b2_dynamicBody) {
        massOfShape(*definition.shape, density);
        for (const b2Fixture* other = it.GetFixtureList(); other; other = other->GetNext())
            if (other->GetDensity() != 0) massOfShape(*other->GetShape(), density);
    }
    return addressOf(it.CreateFixture(&definition));
}

void destroyFixture(Address fixture) {
    objectAt<b2Fixture>(fixture)->GetBody()->DestroyFixture(objectAt<b2Fixture>(fixture));
}

Address shapeOf(Address fixture) { return addressOf(objectAt<b2Fixture>(fixture)->GetShape()); }

Values fixtureValue(Address fixture, FixtureValue which, int child) {
    const b2Fixture& it = *objectAt<b2Fixture>(fixture);
    switch (which) {
    case FixtureValue::Friction: return {it.GetFriction()};
    case FixtureValue::Restitution: return {it.GetRestitution()};
    case FixtureValue::Density: return {it.GetDensity()};
    case FixtureValue::Sensor: return {truth(it.IsSensor())};
    case FixtureValue::Filter: {
        const b2Filter& filter = it.GetFilterData();
        return {static_cast<float>(filter.categoryBits), static_cast<float>(filter.maskBits),
                static_cast<float>(filter.groupIndex)};
    }
    case FixtureValue::Mass: {
        // LÖVE leaves this inertia in metres.
        const b2MassData data = massOfShape(*it.GetShape(), it.GetDensity());
        return {toPixels(data.center.x), toPixels(data.center.y), data.mass, data.I};
    }
    case FixtureValue::Bounds:
        expect(child >= 0 && child < it.GetShape()->GetChildCount() && it.GetBody()->IsEnabled(),
               "0 <= childIndex && childIndex < m_proxyCount");
        return toPixels(it.GetAABB(child).lowerBound, it.GetAABB(child).upperBound);
    }
    return {};
}

void setFixtureValue(Address fixture, FixtureValue which, float a, float b, float c) {
    b2Fixture& it = *objectAt<b2Fixture>(fixture);
    if (which == FixtureValue::Friction) it.SetFriction(a);
    if (which == FixtureValue::Restitution) it.SetRestitution(a);
    if (which == FixtureValue::Sensor) it.SetSensor(a != 0);
    if (which == FixtureValue::Density) {
        expect(b2IsValid(a) && a >= 0, "b2IsValid(density) && density >= 0.0f");
        it.SetDensity(a);
    }
    if (which != FixtureValue::Filter) return;
    b2Filter filter;
    filter.categoryBits = static_cast<std::uint16_t>(a);
    filter.maskBits = static_cast<std::uint16_t>(b);
    filter.groupIndex = static_cast<std::int16_t>(static_cast<int>(c));
    it.SetFilterData(filter);
}

Values distanceBetween(Address fixture, Address other) {
    const b2Fixture &first = *objectAt<b2Fixture>(fixture), &second = *objectAt<b2Fixture>(other);
    b2DistanceInput input;
    input.proxyA.Set(first.GetShape(), 0);
    input.proxyB.Set(second.GetShape(), 0);
    input.transformA = first.GetBody()->GetTransform();
    input.transformB = second.GetBody()->GetTransform();
    input.useRadii = true;
    b2SimplexCache cache = {};
    b2DistanceOutput found = {};
    b2Distance(&found, &cache, &input);
    const Values points = toPixels(found.pointA, found.pointB);
    return {toPixels(found.distance), points.a, points.b, points.c, points.d};
}

}  // namespace corsac::love::physics
