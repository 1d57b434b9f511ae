// How bodies enter a world, move in it, and leave it.

#include "physics3d/joints.hpp"
#include "physics3d/land.hpp"
#include "physics3d/vehicle.hpp"

namespace corsac::physics3d {

namespace {

Tree& treeOf(const BodyState& body) { return body.type == BodyType::Static ? body.world->still : body.world->moving; }

void seekPairs(Part& part) {
    BodyState& body = *part.body;
    if (!std::exchange(body.isSeeker, true)) body.world->seekers.push_back(body.shared_from_this());
    part.seeksPairs = true;
}

Box roomyBox(const Part& part) {
    const BodyState& body = *part.body;
    if (body.type == BodyType::Static) return part.bounds();
    const Vector ahead = body.velocityAt(body.center()) * (3 * body.world->clock.fixedStep());
    return part.bounds().grown(contactMargin + std::min(0.05, part.extent)).swept(limited(ahead, 2 * part.extent));
}

// A world that is never stepped would otherwise keep every body that it ever had.
void dropDestroyed(WorldState& world) {
    for (auto* list : {&world.active, &world.seekers, &world.forced})
        if (list->size() > 2 * world.bodies.size() + 64)
            std::erase_if(*list, [](const std::shared_ptr<BodyState>& body) { return !body->world; });
}

}  // namespace

void Part::within(const Vector& origin, const Box& region, PieceVisitor visit) const {
    const Transform from(place.getBasis(), place.getOrigin() - origin);
    pieces->within(region.placed(from.inverse()), [&](const Convex& own) {
        if (const Convex piece = own.placed(from); piece.bounds().meets(region)) visit(piece);
    });
}

void Part::along(const Vector& origin, const Box& region, const Vector& motion, const double& most,
                 PieceVisitor visit) const {
    const Transform from(place.getBasis(), place.getOrigin() - origin);
    const Box roomy = region.grown(1e-4);
    pieces->along(roomy.placed(from.inverse()), motion * from.getBasis(), most, [&](const Convex& own) {
        const Convex piece = own.placed(from);
        if (const auto [enter, leave] = piece.bounds().crossing(roomy, motion); enter <= std::min(leave, most))
            visit(piece);
    });
}

void Link::attach(BodyState& first, BodyState* second) {
    if (a == &first && b == second) return;
    detach();
    a = &first, b = second;
    for (BodyState* body : {a, b})
        if (body) body->links.push_back(this);
}

void Link::detach() {
    for (BodyState* body : {a, b})
        if (body) body->links.erase(std::find(body->links.rbegin(), body->links.rend(), this).base() - 1);
    a = b = nullptr;
}

void Link::clear() {
    for (Row& row : rows) {
        if (!row.isUsed) row.impulse = 0;
        row.isUsed = false;
    }
}

void Link::set(int slot, const Row& row) {
    const double impulse = rows[slot].impulse;
    rows[slot] = row;
    rows[slot].isUsed = true;
    rows[slot].impulse = std::clamp(impulse, row.low, row.high);
}

Row Link::along(const Vector& direction, const Vector& onA, const Vector& onB) const {
    return {direction, (onA - a->center()).cross(direction), b ? direction.cross(onB - b->center()) : zero};
}

double Link::speedOf(const Row& row) const {
    const double ofA = row.linear.dot(a->rigid.getLinearVelocity()) + row.angularA.dot(a->rigid.getAngularVelocity());
    if (!b) return ofA;
    return ofA - row.linear.dot(b->rigid.getLinearVelocity()) + row.angularB.dot(b->rigid.getAngularVelocity());
}

BodyState::BodyState() : rigid(0, nullptr, nullptr) {}
BodyState::~BodyState() = default;

Transform BodyState::drawn() const {
    if (!isActive) return place;
    const double share = world->clock.interpolation();
    if (share >= 1) return place;
    const btQuaternion from = previous.getRotation(), to = place.getRotation();
    return Transform((from * (1 - share) + to * (from.dot(to) < 0 ? -share : share)).normalized(),
                     previous.getOrigin().lerp(place.getOrigin(), share));
}

void BodyState::wake() {
    if (!isEnabled) return;
    if (!isActive) previous = place;
    isActive = true, restTime = 0;
    if (!std::exchange(isListed, true)) world->active.push_back(shared_from_this());
}

void BodyState::wakeNeighbours() {
    for (const Part& part : parts)
        for (const Pair* pair : part.pairs)
            if (BodyState& other = *pair->other(part).body; other.isDynamic() && !pair->points.empty()) other.wake();
    for (const Link* link : links)
        if (BodyState* other = link->a == this ? link->b : link->a; other && other->isDynamic()) other->wake();
}

void BodyState::weigh() {
    Bulk solid, any;
    thinnest = INFINITY;
    for (Part& part : parts) {
        if (part.geometry) part.pieces = isDynamic() || part.sensor ? &part.geometry->solid() : part.geometry.get();
        const Box& own = part.pieces->bounds;
        part.extent = (own.center().absolute() + own.half()).length();
        if (!isDynamic()) continue;
        any.add(part.pieces->bulk, part.offset);
        if (part.sensor) continue;
        solid.add(part.pieces->bulk, part.offset, part.density);
        for (const Convex& piece : part.geometry->solid().convexes()) thinnest = std::min(thinnest, piece.inner);
    }
    massFrame.setIdentity();
    if (!isDynamic()) {
        mass = walker ? *givenMass : 0;
        rigid.setMassProps(mass, zero);
    } else {
        if (any.amount == 0) any = Bulk::of(Convex::cuboid(all(0.5)));
        const Bulk& bulk = solid.amount > 1e-30 ? solid : any;
        mass = givenMass.value_or(&bulk == &solid ? std::clamp(solid.amount, 1e-12, 1e12) : 1);
        btMatrix3x3 spread = bulk.spread * (1 / bulk.amount);
        spread.diagonalize(massFrame.getBasis(), 1e-12, 32);
        massFrame.setOrigin(bulk.center);
        const Vector moments(spread[0][0], spread[1][1], spread[2][2]);
        inertia = (all(moments.dot(all(1))) - moments) * mass;
        // A needle would spin about its length at the least touch.
        const double most = inertia[inertia.maxAxis()];
        inertia.setMax(all(0.01 * most));
        rigid.setMassProps(mass, fixedRotation ? zero : inertia);
        const bool isEven = inertia[inertia.minAxis()] > 0.999 * most;
        rigid.setFlags(fixedRotation || isEven ? 0 : BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY);
        if (fixedRotation) rigid.setAngularVelocity(zero);
    }
    extent = 0;
    for (const Part& part : parts) {
        const Box own = part.pieces->bounds.placed(part.offset);
        extent = std::max(extent, ((own.center() - massFrame.getOrigin()).absolute() + own.half()).length());
    }
    put(place);
}

void BodyState::put(const Transform& to) {
    place = to;
    rigid.setCenterOfMassTransform(place * massFrame);
    for (Part& part : parts) part.place = place * part.offset;
    refit();
}

void BodyState::follow() {
    place = rigid.getWorldTransform() * massFrame.inverse();
    for (Part& part : parts) part.place = place * part.offset;
}

void BodyState::refit() {
    for (Part& part : parts) {
        if (!part.leaf || (type != BodyType::Static && part.box.holds(part.bounds().grown(contactMargin)))) continue;
        treeOf(*this).move(part.leaf, part.box = roomyBox(part));
        seekPairs(part);
    }
}

void BodyState::enter() {
    for (Part& part : parts) {
        part.box = roomyBox(part);
        if (land)
            world->lands.push_back(&part);
        else
            part.leaf = treeOf(*this).add(part.box, part);
        seekPairs(part);
    }
}

void BodyState::leave() {
    wakeNeighbours();
    for (Part& part : parts) {
        while (!part.pairs.empty()) removePair(*part.pairs.back(), world->nextContacts);
        if (part.leaf) treeOf(*this).remove(std::exchange(part.leaf, nullptr));
        if (land) std::erase(world->lands, &part);
        part.seeksPairs = false;
    }
}

void BodyState::refilter() {
    if (!isEnabled) return;
    wake();
    wakeNeighbours();
    for (Part& part : parts) {
        for (std::size_t i = part.pairs.size(); i-- > 0;) {
            Pair& pair = *part.pairs[i];
            pair.isFresh = false;
            if (!mayCollide(*pair.a, *pair.b)) removePair(pair, world->nextContacts);
        }
        seekPairs(part);
    }
    stirs = !isDynamic();
}

void BodyState::destroy() {
    if (!world) return;
    const std::shared_ptr<BodyState> alive = shared_from_this();
    WorldState& home = *world;
    leave();
    isEnabled = isActive = false;
    if (vehicle) vehicle->destroy();
    while (!links.empty()) links.back()->joint ? links.back()->joint->destroy() : links.back()->detach();
    if (walker) walker->ground.reset();
    parts.clear();
    land.reset();
    world = nullptr;
    home.ids.retire(id, home.stepNumber > 0);
    home.bodies.remove(*this);
    dropDestroyed(home);
}

WorldState::~WorldState() {
    joints.each([](JointState& joint) { joint.world = nullptr; });
    // The handles that outlive the world must not keep its memory.
    bodies.each([&](BodyState& body) {
        for (Part& part : body.parts)
            while (!part.pairs.empty()) part.pairs.back()->isTouching = false, removePair(*part.pairs.back(), contacts);
        if (body.vehicle) body.vehicle->body = nullptr;
        body.world = nullptr;
        body.walker.reset(), body.vehicle.reset(), body.land.reset(), body.parts.clear(), body.links.clear();
    });
}

std::shared_ptr<BodyState> WorldState::adopt(std::shared_ptr<BodyState> body) {
    body->world = this;
    for (Part& part : body->parts) part.body = body.get(), hasSensors = hasSensors || part.sensor;
    body->weigh();
    body->id = ids.make();
    bodies.add(body);
    if (body->isEnabled) body->enter();
    body->stirs = !body->isDynamic();
    body->wake();
    return body;
}

void WorldState::partsWithin(const Box& box, Visitor<Part&> visit) const {
    still.within(box, visit);
    moving.within(box, visit);
    for (Part* part : lands) visit(*part);
}

void WorldState::partsAlong(const Box& box, const Vector& motion, const double& most, Visitor<Part&> visit) const {
    still.along(box, motion, most, visit);
    moving.along(box, motion, most, visit);
    for (Part* part : lands) visit(*part);
}

}  // namespace corsac::physics3d
