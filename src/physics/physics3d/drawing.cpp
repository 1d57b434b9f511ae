// Draws things where bodies are.

#include "physics3d/drawing.hpp"
#include "base/fail.hpp"
#include "physics3d/vehicle.hpp"

#include <corsac/draw.hpp>

namespace corsac::physics3d {

struct Drawings {
    std::vector<Instance> instances;
    std::optional<Mesh> cylinder;
};

namespace {

Drawings& drawingsOf(WorldState& world) {
    if (!world.drawings) world.drawings = std::make_shared<Drawings>();
    return *world.drawings;
}

void moveModel(Draw& draw, const Transform& place) {
    draw.translate(place.getOrigin().x(), place.getOrigin().y(), place.getOrigin().z());
    const btQuaternion turn = place.getRotation();
    if (const double sine = Vector(turn.x(), turn.y(), turn.z()).length(); sine > 1e-12)
        draw.rotate(2 * std::atan2(sine, turn.w()), turn.x() / sine, turn.y() / sine, turn.z() / sine);
}

// Moves and scales the model matrix for as long as it lives.
class Placed {
public:
    Placed(Draw& draw, const Transform& place, Vec3 scale, const char* call) : draw_(draw) {
        physics::finite(scale, call, "the scale");
        draw.pushModel();
        try {
            moveModel(draw, place);
            if (scale != Vec3{1, 1, 1}) draw.scale(scale.x, scale.y, scale.z);
        } catch (...) {
            draw.popModel();
            throw;
        }
    }
    ~Placed() { draw_.popModel(); }
    Placed(const Placed&) = delete;
    Placed& operator=(const Placed&) = delete;

private:
    Draw& draw_;
};

void drawThing(Draw& draw, const Mesh& mesh) { draw.mesh(mesh); }
void drawThing(Draw& draw, const Model& model) { draw.model(model); }
void drawThing(Draw& draw, const Pose& pose) { draw.model(pose); }
void drawThing(Draw& draw, const voxel::Model& model) { model.draw(draw); }

void drawAt(Draw& draw, const Body& body, const auto& thing, Vec3 scale) {
    const Placed placed(draw, body.live("body:draw").drawn(), scale, "body:draw");
    drawThing(draw, thing);
}

class MeshWriter {
public:
    // A fan. Each corner has the polygon's normal unless `normalAt` is given.
    void add(const Polygon& face, Vector (*normalAt)(const Vector&) = nullptr) {
        const auto first = static_cast<std::uint32_t>(vertices_.size() / 8);
        for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(face.count); ++i) {
            const Vector &point = face.points[i], normal = normalAt ? normalAt(point) : face.normal;
            for (const double value : {point.x(), point.y(), point.z(), normal.x(), normal.y(), normal.z(), 0.0, 0.0})
                vertices_.push_back(static_cast<float>(value));
            if (i > 1) indices_.insert(indices_.end(), {first, first + i - 1, first + i});
        }
    }
    Mesh mesh() const { return {vertices_, indices_}; }

private:
    std::vector<float> vertices_;
    std::vector<std::uint32_t> indices_;
};

// Of radius 1, from -1 to 1 along Y.
const Mesh& unitCylinder(WorldState& world) {
    std::optional<Mesh>& mesh = drawingsOf(world).cylinder;
    if (mesh) return *mesh;
    constexpr int sides = 24;
    const auto rim = [](int i) { return Vector(1, 0, 0).rotate(upwards, 2 * pi * i / sides); };
    MeshWriter writer;
    Polygon top{.normal = upwards}, bottom{.normal = -upwards};
    for (int i = 0; i < sides; ++i) {
        top.add(rim(i) + upwards), bottom.add(rim(-i) - upwards);
        writer.add({{rim(i) - upwards, rim(i + 1) - upwards, rim(i + 1) + upwards, rim(i) + upwards}, 4},
                   [](const Vector& point) { return across(point, upwards); });
    }
    writer.add(top), writer.add(bottom);
    return mesh.emplace(writer.mesh());
}

void drawPart(Draw& draw, WorldState& world, const Transform& place, const Geometry& geometry) {
    constexpr const char* call = "body:draw";
    const Convex piece = geometry[0];
    if (geometry.size() > 1 || piece.kind == Convex::Polyhedron || piece.kind == Convex::Triangle) {
        if (!geometry.picture) {
            MeshWriter writer;
            for (std::size_t i = 0; i < geometry.size(); ++i)
                eachFace(geometry[i], [&](const Polygon& face) { writer.add(face); });
            geometry.picture = std::make_shared<Mesh>(writer.mesh());
        }
        const Placed placed(draw, place, {1, 1, 1}, call);
        return draw.mesh(*geometry.picture);
    }
    const Placed placed(draw, place * piece.place, piece.kind == Convex::Round ? Vec3{1, 1, 1} : out(piece.half), call);
    if (piece.kind == Convex::Cuboid) return draw.cube(0, 0, 0, 2);
    if (piece.kind == Convex::Cylinder) return draw.mesh(unitCylinder(world));
    draw.sphere(0, piece.half.y(), 0, piece.radius);
    if (piece.half.y() == 0) return;
    draw.sphere(0, -piece.half.y(), 0, piece.radius);
    draw.mesh(unitCylinder(world), 0, 0, 0, piece.radius, piece.half.y(), piece.radius);
}

void eachDrawn(WorldState& world, const Filter& filter, const char* call, Visitor<const Transform&> visit) {
    const Sieve sieve(world, filter, call);
    world.bodies.each([&](const BodyState& body) {
        if (body.isEnabled && !body.land && (filter.type || body.type != BodyType::Static) && sieve.passes(body))
            visit(body.drawn());
    });
}

void drawWheelsOf(Draw& draw, const VehicleState& vehicle, const auto& thing, Vec3 scale) {
    const Transform body = vehicle.body->drawn(), turnedRound(btQuaternion(0, 1, 0, 0));
    for (const VehicleState::Hub& hub : vehicle.hubs) {
        const Transform place = body * vehicle.drawnHub(hub);
        const Placed placed(draw, hub.rest.x() < 0 ? place * turnedRound : place, scale, "vehicle:drawWheels");
        drawThing(draw, thing);
    }
}

}  // namespace

void eachFace(const Convex& piece, Visitor<const Polygon&> visit) {
    const btMatrix3x3& basis = piece.place.getBasis();
    if (piece.kind == Convex::Triangle) visit(piece.face(piece.triangleNormal()));
    if (piece.kind == Convex::Cuboid)
        for (int i = 0; i < 6; ++i) visit(piece.face(basis.getColumn(i / 2) * (i % 2 ? 1 : -1)));
    if (piece.kind == Convex::Polyhedron)
        for (const Hull::Face& face : piece.hull->faces) visit(piece.face(basis * face.normal));
}

void Body::draw(Draw& draw, const Mesh& mesh, Vec3 scale) const { drawAt(draw, *this, mesh, scale); }
void Body::draw(Draw& draw, const Model& model, Vec3 scale) const { drawAt(draw, *this, model, scale); }
void Body::draw(Draw& draw, const Pose& pose, Vec3 scale) const { drawAt(draw, *this, pose, scale); }
void Body::draw(Draw& draw, const voxel::Model& model, Vec3 scale) const { drawAt(draw, *this, model, scale); }

void Body::draw(Draw& draw) const {
    const BodyState& body = live("body:draw");
    const Transform place = body.drawn();
    for (const Part& part : body.parts)
        if (part.geometry) drawPart(draw, *body.world, place * part.offset, *part.geometry);
}

void Body::place(Draw& draw) const { moveModel(draw, live("body:place").drawn()); }

void Vehicle::placeWheel(Draw& draw, int index) const {
    const VehicleState& vehicle = live("vehicle:placeWheel");
    physics::within(index, 1, wheelCount(), "vehicle:placeWheel", "the wheel's index");
    moveModel(draw, vehicle.body->drawn() * vehicle.drawnHub(vehicle.hubs[index - 1]));
}

void Vehicle::drawWheels(Draw& draw, const Mesh& mesh, Vec3 scale) const {
    drawWheelsOf(draw, live("vehicle:drawWheels"), mesh, scale);
}

void Vehicle::drawWheels(Draw& draw, const Model& model, Vec3 scale) const {
    drawWheelsOf(draw, live("vehicle:drawWheels"), model, scale);
}

void Vehicle::drawWheels(Draw& draw) const {
    const VehicleState& vehicle = live("vehicle:drawWheels");
    const Transform body = vehicle.body->drawn(), onItsSide(btQuaternion(Vector(0, 0, 1), pi / 2));
    for (const VehicleState::Hub& hub : vehicle.hubs) {
        const Placed placed(draw, body * vehicle.drawnHub(hub) * onItsSide, Vec3{1, 0.35, 1} * hub.radius,
                            "vehicle:drawWheels");
        draw.mesh(unitCylinder(*vehicle.body->world));
    }
}

Placements World::instances(const Filter& filter) const {
    WorldState& world = live("world:instances");
    std::vector<Instance>& instances = drawingsOf(world).instances;
    instances.clear();
    Vector origin = zero;
    eachDrawn(world, filter, "world:instances", [&](const Transform& place) {
        // An instance has floats, so positions are measured from a point near the first.
        for (int i = 0; i < 3 && instances.empty(); ++i) origin[i] = 1024 * std::round(place.getOrigin()[i] / 1024) + 0;
        const Vector at = place.getOrigin() - origin;
        const btQuaternion turn = place.getRotation();
        instances.push_back({.x = float(at.x()),
                             .y = float(at.y()),
                             .z = float(at.z()),
                             .qx = float(turn.x()),
                             .qy = float(turn.y()),
                             .qz = float(turn.z()),
                             .qw = float(turn.w())});
    });
    return {instances, out(origin)};
}

void World::drawBodies(Draw& draw, const Mesh& mesh, const Filter& filter) const {
    eachDrawn(live("world:drawBodies"), filter, "world:drawBodies", [&](const Transform& place) {
        const Placed placed(draw, place, {1, 1, 1}, "world:drawBodies");
        draw.mesh(mesh);
    });
}

void World::drawBodies(Draw& draw, const Model& model, const Filter& filter) const {
    eachDrawn(live("world:drawBodies"), filter, "world:drawBodies", [&](const Transform& place) {
        const Placed placed(draw, place, {1, 1, 1}, "world:drawBodies");
        draw.model(model);
    });
}

}  // namespace corsac::physics3d
