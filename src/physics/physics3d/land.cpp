#include "physics3d/land.hpp"

#include <numeric>

namespace corsac::physics3d {

namespace {

constexpr int squareSide = terrain::Surfaces::side;
constexpr double widest = 256, furthest = 10000;  // of what is tested against it, and of a sweep

bool isTooWide(const Box& box) { return !(std::max(box.half().x(), box.half().z()) <= widest / 2); }

}  // namespace

Land::Land(const terrain::Terrain& terrain, BodyState& body, double drag)
    : drag(drag), surfaces_(terrain, "world:terrain"), body_(body), followed_(surfaces_.revision()) {
    bounds = {{-physics::reach, terrain::minHeight, -physics::reach},
              {physics::reach, terrain::maxHeight + terrain::maxObjectHeight, physics::reach}};
}

void Land::eachSquare(const Box& box, Visitor<int, int> visit) const {
    if (!bounds.meets(box)) return;
    const auto number = [](double coordinate) { return static_cast<int>(std::floor(coordinate / squareSide)); };
    for (int z = number(box.low.z()); z <= number(box.high.z()); ++z)
        for (int x = number(box.low.x()); x <= number(box.high.x()); ++x) visit(x, z);
}

Land::Square& Land::square(int x, int z) const {
    const std::uint64_t key = std::uint64_t{static_cast<std::uint32_t>(x)} << 32 | static_cast<std::uint32_t>(z);
    const std::uint64_t revision = surfaces_.revision();
    if (const auto found = squares_.find(key); found != squares_.end()) {
        Square& known = found->second;
        if (known.revision == revision) return known;
        if (surfaces_.revisionOf(x, z) <= known.revision) return known.revision = revision, known;
    }
    if (squares_.size() > 2 * squaresKept_ + 1024) {
        const std::int64_t recent = std::max<std::int64_t>(body_.world->stepNumber - 1, 0);
        std::erase_if(squares_, [&](const auto& entry) { return entry.second.preparedIn < recent; });
        squaresKept_ = squares_.size();
    }
    std::vector<Vector> points;
    for (const Vec3& point : surfaces_.triangles(x, z)) points.push_back(in(point));
    std::vector<std::uint32_t> indices(points.size());
    std::iota(indices.begin(), indices.end(), 0);
    return squares_[key] = {std::make_shared<Geometry>(std::move(points), indices), revision};
}

bool Land::prepare(const Box& box) const {
    if (isTooWide(box)) return false;
    eachSquare(box.grown(0.01), [&](int x, int z) { square(x, z).preparedIn = body_.world->stepNumber; });
    return true;
}

void Land::within(const Box& box, PieceVisitor visit) const {
    Box kept = box;
    if (isTooWide(box)) {
        const Box middle = Box::around(box.center(), {widest / 2, INFINITY, widest / 2});
        kept.low.setMax(middle.low), kept.high.setMin(middle.high);
    }
    eachSquare(kept, [&](int x, int z) { square(x, z).geometry->within(kept, visit); });
}

void Land::along(const Box& box, const Vector& motion, const double& most, PieceVisitor visit) const {
    const auto [enter, leave] = bounds.crossing(box, motion);
    const double length = motion.length();
    if (enter > leave || length == 0) return;
    const double stride = std::max<double>(squareSide / 2.0, box.half().length());
    for (double done = 0; done < furthest; done += stride) {
        const double from = enter + done / length, to = std::min({from + stride / length, leave, most});
        if (from > to) return;
        within(box.placed(translation(motion * from)).swept(motion * (to - from)), visit);
    }
}

std::optional<Impact> Land::shoot(const Vector& from, const Vector& motion, double most) const {
    const auto [enter, leave] = bounds.crossing({from, from}, motion);
    const double length = motion.length(), distance = std::min((std::min(leave, most) - enter) * length, furthest);
    if (!(distance > 0)) return {};
    const auto hit = surfaces_.raycast(out(from + motion * enter), out(motion / length), distance);
    if (!hit) return {};
    return Impact{std::min(enter + hit->distance / length, most), in(hit->normal), in(hit->position)};
}

bool Land::holds(const Vector& point) const {
    return bounds.meets({point, point}) && surfaces_.surfaceAbove(out(point)).has_value();
}

void Land::nearBodies(PieceVisitor visit) const {
    for (const Pair* pair : body_.parts[0].pairs)
        if (pair->a->extent < 16) within(pair->a->box.grown(2), visit);
}

void Land::followEdits() {
    if (followed_ == surfaces_.revision()) return;
    for (Pair* pair : body_.parts[0].pairs) {
        bool isEdited = false;
        if (!isTooWide(pair->a->box))
            eachSquare(pair->a->box, [&](int x, int z) { isEdited |= surfaces_.revisionOf(x, z) > followed_; });
        if (isEdited) pair->isFresh = false, pair->a->body->wake();
    }
    followed_ = surfaces_.revision();
}

void Land::unearth(BodyState& body) const {
    if (!body.isDynamic() && !body.walker) return;
    const auto part = std::ranges::find(body.parts, false, &Part::sensor);
    if (part == body.parts.end() || !mayCollide(*part, body_.parts[0])) return;
    const Vector middle = part->place * part->geometry->solid().convexes()[0].center();
    const std::optional<double> surface =
        bounds.meets({middle, middle}) ? surfaces_.surfaceAbove(out(middle)) : std::nullopt;
    if (!surface) return;
    body.put(translation(upwards * (*surface - part->bounds().low.y())) * body.place);
    body.previous = body.place;
}

// Each shape counts as eight cells of its box, or as one if it is a ball.
Land::Submersion Land::submerged(const BodyState& body) const {
    const std::optional<double> water = surfaces_.water();
    if (!water || body.land || body.center().y() - body.extent >= *water) return {};
    double whole = 0, under = 0;
    Vector moment = zero;
    for (const Part& part : body.parts) {
        const Box& box = part.pieces->bounds;
        const std::span<const Convex> pieces = part.geometry->convexes();
        const bool isBall = pieces.size() == 1 && pieces[0].kind == Convex::Round && pieces[0].half == zero;
        const Vector half = box.half() / 2;
        const double reach = isBall ? pieces[0].radius : part.place.getBasis()[1].absolute().dot(half) + 1e-9;
        const double volume = std::max(part.pieces->bulk.amount, 1e-30) * (part.sensor ? 1e-9 : 1);
        for (int i = 0; i < 8; ++i) {
            const Vector corner(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
            const Vector cell = part.place * (box.center() + (isBall ? zero : half * corner));
            const double depth = std::clamp((*water - cell.y()) / (2 * reach) + 0.5, 0.0, 1.0);
            const double wet = volume * (isBall ? depth * depth * (3 - 2 * depth) : depth);
            whole += volume, under += wet;
            moment += (cell - body.center() - upwards * (reach * (1 - depth))) * wet;
        }
    }
    return under > 0 ? Submersion{under / whole, body.center() + moment / under} : Submersion{};
}

void Land::buoy(BodyState& body, double dt) const {
    const Submersion wet = submerged(body);
    if (wet.share == 0) return;
    const double weight = body.mass * body.gravityScale * body.world->gravity.y();
    btRigidBody& rigid = body.rigid;
    rigid.applyForce(upwards * (-weight * body.buoyancy * wet.share), wet.center - body.center());
    const double kept = std::exp(-drag * wet.share * dt);
    rigid.setLinearVelocity(rigid.getLinearVelocity() * kept);
    rigid.setAngularVelocity(rigid.getAngularVelocity() * kept);
}

Body makeLand(WorldState& world, const terrain::Terrain& terrain, const TerrainOptions& options) {
    constexpr const char* call = "world:terrain";
    auto body = std::make_shared<BodyState>();
    body->type = BodyType::Static;
    body->land =
        std::make_unique<Land>(terrain, *body, physics::notNegative(options.waterDrag, call, "waterDrag", 1e6));
    body->parts.push_back({.pieces = body->land.get(),
                           .friction = checkedFriction(options.friction, call),
                           .bounce = physics::within(options.bounce, 0, 1, call, "bounce"),
                           .layer = world.layers.index(options.layer, call),
                           .ignores = world.layers.set(options.ignores, call)});
    return Body(world.adopt(std::move(body)));
}

}  // namespace corsac::physics3d
