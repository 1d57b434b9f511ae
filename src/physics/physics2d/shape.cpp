// Shapes, and the fixtures that the solver has for them.

#include "base/fail.hpp"
#include "physics2d/state.hpp"

namespace corsac::physics2d {

namespace {

constexpr double mostDensity = 1e12;

// Box2D's own `Set` would weld points, and assert on what is left.
b2PolygonShape polygonOf(const Convex& convex) {
    b2PolygonShape polygon;
    polygon.m_count = convex.count;
    Vec2 sum;
    for (int i = 0; i < convex.count; ++i) {
        polygon.m_vertices[i] = toB2(convex.points[i]);
        polygon.m_normals[i] = toB2(-perpendicular(normalized(convex.after(i) - convex.points[i])));
        sum += convex.points[i];
    }
    polygon.m_centroid = toB2(sum / convex.count);
    return polygon;
}

// A fixture has no density, since `updateMass` does that sum once for all of a body's shapes.
void addFixture(ShapeState& shape, const b2Shape& form) {
    b2FixtureDef definition;
    definition.shape = &form;
    definition.userData.pointer = reinterpret_cast<std::uintptr_t>(&shape);
    definition.friction = shape.surface.friction;
    definition.restitution = shape.surface.bounce;
    definition.isSensor = shape.surface.isSensor;
    if (definition.isSensor) shape.body->world->hasSensors = true;
    shape.fixtures.push_back(shape.body->body->CreateFixture(&definition));
}

void addPiece(ShapeState& shape, const Convex& piece) {
    // A character keeps a skin of its own, and a second one would push bodies away from it.
    const auto addPolygon = [&](const Convex& convex) {
        b2PolygonShape polygon = polygonOf(convex);
        if (shape.body->character) polygon.m_radius = 0;
        addFixture(shape, polygon);
    };
    if (piece.count > 2) return addPolygon(piece);
    if (piece.count == 2) {
        const Vec2 a = piece.points[0], b = piece.points[1], side = perpendicular(normalized(b - a)) * piece.radius;
        addPolygon({{a - side, b - side, b + side, a + side}, 4});
    }
    for (const Vec2 center : piece.corners()) {
        b2CircleShape circle;
        circle.m_p = toB2(center);
        circle.m_radius = piece.radius;
        addFixture(shape, circle);
    }
}

void addChain(ShapeState& shape, const Chain& chain) {
    std::vector<b2Vec2> points;
    for (const Vec2 point : chain.points) points.push_back(toB2(point));
    const int count = static_cast<int>(points.size());
    b2ChainShape form;
    form.m_twoSided = !shape.geometry.isSolid;
    if (chain.isClosed)
        form.CreateLoop(points.data(), count);
    else
        form.CreateChain(points.data(), count, points[1], points[count - 2]);
    addFixture(shape, form);
}

// A contact mixes its fixtures' materials when it is made.
void applyMaterial(ShapeState& shape) {
    for (b2Fixture* fixture : shape.fixtures) {
        fixture->SetFriction(shape.surface.friction);
        fixture->SetRestitution(shape.surface.bounce);
    }
    for (const b2ContactEdge* edge = shape.body->body->GetContactList(); edge; edge = edge->next) {
        if (&shapeOf(edge->contact->GetFixtureA()) != &shape && &shapeOf(edge->contact->GetFixtureB()) != &shape)
            continue;
        edge->contact->ResetFriction();
        edge->contact->ResetRestitution();
    }
    wakeWithin(*shape.body, shape.geometry.box);
}

void refuseOnCharacter(const BodyState& body, const char* call) {
    if (body.character) fail("{}: a character has the one solid shape that it was made with; make another", call);
}

}  // namespace

Surface surfaceOf(const ShapeOptions& given, Surface base, WorldState& world, const char* call) {
    if (given.density) base.density = notNegative(*given.density, call, "density", mostDensity);
    base.friction = notNegative(given.friction.value_or(base.friction), call, "friction");
    base.bounce = notNegative(given.bounce.value_or(base.bounce), call, "bounce", mostBounce);
    base.isSensor = given.sensor.value_or(base.isSensor);
    base.isOneWay = given.oneWay.value_or(base.isOneWay);
    if (given.layer) base.layer = world.layers.index(*given.layer, call);
    if (given.ignores) base.ignores = world.layers.set(*given.ignores, call);
    base.bits = {given.group.value_or(base.bits.group), given.category.value_or(base.bits.category),
                 given.mask.value_or(base.bits.mask)};
    return base;
}

ShapeState& attachShape(BodyState& body, Geometry geometry, const Surface& surface) {
    ShapeState& shape = *body.shapes.emplace_back(std::make_shared<ShapeState>());
    shape.body = &body;
    shape.number = ++body.shapesMade;
    shape.serial = ++body.world->shapesMade;
    shape.surface = surface;
    shape.geometry = std::move(geometry);
    for (const Convex& piece : shape.geometry.pieces) addPiece(shape, piece);
    for (const Chain& chain : shape.geometry.chains) addChain(shape, chain);
    // A character has contacts of its own beside the solver's.
    shape.isSimple = shape.fixtures.size() == 1 && shape.geometry.chains.empty() && !body.character;
    if (shape.geometry.isSolid) body.world->solids.push_back(&shape);
    body.box.add(shape.geometry.box);
    return shape;
}

bool filtersAgree(const WorldState& world, const Surface& a, const Surface& b) {
    if (!world.layers.collides(a.layer, b.layer) || (a.ignores >> b.layer & 1) || (b.ignores >> a.layer & 1))
        return false;
    if (a.bits.group != 0 && a.bits.group == b.bits.group) return a.bits.group > 0;
    return (a.bits.category & b.bits.mask) && (b.bits.category & a.bits.mask);
}

void refilter(ShapeState& shape) {
    for (b2Fixture* fixture : shape.fixtures) fixture->Refilter();
    shape.body->world->needsPairs = true;
    wakeWithin(*shape.body, shape.geometry.box);
}

void forgetShape(ShapeState& shape) {
    if (shape.geometry.isSolid) std::erase(shape.body->world->solids, &shape);
    for (BodyState* other : shape.body->world->characters) forgetTouch(*other, shape);
}

Shape Body::addShape(const ShapeOptions& options) {
    constexpr const char* call = "body:addShape";
    BodyState& body = live(*this, call);
    requireUnlocked(*body.world, call);
    refuseOnCharacter(body, call);
    Geometry geometry = geometryOf(options, body.world->meter, call);
    ShapeState& shape = attachShape(body, std::move(geometry), surfaceOf(options, body.surface, *body.world, call));
    updateMass(body);
    wakeWithin(body, shape.geometry.box);
    return Shape(shape.shared_from_this());
}

Shape Body::shape(int number) const {
    const auto& shapes = live(*this, "body:shape").shapes;
    const auto found = std::ranges::lower_bound(shapes, number, {}, [](const auto& shape) { return shape->number; });
    if (found == shapes.end() || (*found)->number != number)
        fail("body:shape: the body has no shape {}; pass the number of one that is in body:shapes()", number);
    return Shape(*found);
}

std::vector<Shape> Body::shapes() const {
    const auto& shapes = live(*this, "body:shapes").shapes;
    return {shapes.begin(), shapes.end()};
}

void Body::setFriction(double friction) {
    BodyState& body = live(*this, "body:setFriction");
    body.surface.friction = notNegative(friction, "body:setFriction", "friction");
    for (Shape& shape : shapes()) shape.setFriction(friction);
}

void Body::setBounce(double bounce) {
    BodyState& body = live(*this, "body:setBounce");
    body.surface.bounce = notNegative(bounce, "body:setBounce", "bounce", mostBounce);
    for (Shape& shape : shapes()) shape.setBounce(bounce);
}

void Body::setLayer(std::string_view layer) {
    BodyState& body = live(*this, "body:setLayer");
    body.surface.layer = body.world->layers.index(layer, "body:setLayer");
    for (Shape& shape : shapes()) shape.setLayer(layer);
}

std::string Body::layer() const {
    const BodyState& body = live(*this, "body:layer");
    return body.world->layers.name(body.surface.layer);
}

Body Shape::body() const { return live(*this, "shape:body").body->handle(); }
int Shape::number() const { return state_ ? state_->number : 0; }
double Shape::density() const { return live(*this, "shape:density").surface.densityInForce(); }
double Shape::friction() const { return live(*this, "shape:friction").surface.friction; }
double Shape::bounce() const { return live(*this, "shape:bounce").surface.bounce; }
bool Shape::isSensor() const { return live(*this, "shape:isSensor").surface.isSensor; }
bool Shape::isOneWay() const { return live(*this, "shape:isOneWay").surface.isOneWay; }
FilterBits Shape::filterBits() const { return live(*this, "shape:filterBits").surface.bits; }
bool Shape::isDestroyed() const { return !state_ || !state_->body; }

std::any& Shape::data() const {
    if (!state_) refuseGone("shape:data", "shape", false);
    return state_->data;
}

std::string Shape::layer() const {
    const ShapeState& shape = live(*this, "shape:layer");
    return shape.body->world->layers.name(shape.surface.layer);
}

MassData Shape::massData() const {
    const ShapeState& shape = live(*this, "shape:massData");
    const double density = shape.surface.densityInForce(), meter = shape.body->world->meter;
    const MassData& unit = shape.geometry.mass;
    return {unit.mass * density, unit.center * meter, unit.inertia * density * meter * meter};
}

void Shape::setDensity(double density) {
    constexpr const char* call = "shape:setDensity";
    ShapeState& shape = live(*this, call);
    requireUnlocked(*shape.body->world, call);
    shape.surface.density = notNegative(density, call, "density", mostDensity);
    body().resetMass();
}

void Shape::setFriction(double friction) {
    ShapeState& shape = live(*this, "shape:setFriction");
    if (std::exchange(shape.surface.friction, notNegative(friction, "shape:setFriction", "friction")) != friction)
        applyMaterial(shape);
}

void Shape::setBounce(double bounce) {
    ShapeState& shape = live(*this, "shape:setBounce");
    if (std::exchange(shape.surface.bounce, notNegative(bounce, "shape:setBounce", "bounce", mostBounce)) != bounce)
        applyMaterial(shape);
}

void Shape::setSensor(bool sensor) {
    ShapeState& shape = live(*this, "shape:setSensor");
    if (shape.surface.isSensor == sensor) return;
    refuseOnCharacter(*shape.body, "shape:setSensor");
    shape.surface.isSensor = sensor;
    if (sensor) shape.body->world->hasSensors = true;
    for (b2Fixture* fixture : shape.fixtures) fixture->SetSensor(sensor);
    if (!shape.body->world->isLocked) updateMass(*shape.body);
    refilter(shape);
}

void Shape::setOneWay(bool oneWay) { live(*this, "shape:setOneWay").surface.isOneWay = oneWay; }

void Shape::setLayer(std::string_view layer) {
    ShapeState& shape = live(*this, "shape:setLayer");
    const int index = shape.body->world->layers.index(layer, "shape:setLayer");
    if (std::exchange(shape.surface.layer, index) != index) refilter(shape);
}

void Shape::setFilterBits(const FilterBits& bits) {
    ShapeState& shape = live(*this, "shape:setFilterBits");
    shape.surface.bits = bits;
    refilter(shape);
}

void Shape::destroy() {
    if (isDestroyed()) return;
    const std::shared_ptr<ShapeState> shape = state_;
    BodyState& body = *shape->body;
    requireUnlocked(*body.world, "shape:destroy");
    refuseOnCharacter(body, "shape:destroy");
    forgetShape(*shape);
    // The newest fixture is the first in the solver's list.
    for (; !shape->fixtures.empty(); shape->fixtures.pop_back()) body.body->DestroyFixture(shape->fixtures.back());
    shape->body = nullptr;
    std::erase(body.shapes, shape);
    body.box = {};
    for (const auto& other : body.shapes) body.box.add(other->geometry.box);
    updateMass(body);
    body.world->passOnFailure();
}

}  // namespace corsac::physics2d
