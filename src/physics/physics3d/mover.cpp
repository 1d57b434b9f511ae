#include "physics3d/mover.hpp"

#include "physics3d/collide.hpp"

namespace corsac::physics3d {

namespace {

Vector level(const Vector& v) { return {v.x(), 0, v.z()}; }

}  // namespace

Mover::Mover(BodyState& body)
    : position(body.place.getOrigin()), body_(body), walker_(*body.walker), skin_(walker_.radius / 100),
      thin_(Convex::round(walker_.radius - skin_, walker_.height / 2 - walker_.radius)) {}

bool Mover::isSolid(const Part& part) const {
    return !part.sensor && part.body != ignored_ && mayCollide(body_.parts[0], part) &&
           !(part.oneWay && walker_.dropTime > 0 && part.body->id == walker_.dropsThrough);
}

std::optional<Mover::Block> Mover::cast(const Vector& from, const Vector& motion) const {
    const double length = motion.length(), reach = length + 8 * skin_;
    if (length < 1e-12) return {};
    const Vector way = motion * (reach / length);
    const Box box = thin_.bounds();
    std::optional<Block> first;
    double most = 1;
    body_.world->partsAlong({box.low + from, box.high + from}, way, most, [&](Part& part) {
        if (!isSolid(part)) return;
        part.along(from, box, way, most, [&](const Convex& piece) {
            const std::optional<Impact> impact = sweep(thin_, way, piece, most);
            if (!impact || (part.oneWay && !isHeldBy(part, impact->normal, impact->depth, 0))) return;
            const double distance = impact->fraction * reach + skin_ * reach / impact->normal.dot(way);
            if (distance > length) return;
            most = impact->fraction;
            first = {&part, from + impact->point, impact->normal, std::max(distance, -2 * skin_)};
        });
    });
    return first;
}

// The capsule's round end meets the edge of a step at a slant. It can stand there if the top behind that edge is flat
// enough. The second probe reaches over a bevel.
std::optional<Mover::Footing> Mover::footingOn(const Block& block) const {
    if (block.normal.y() >= walker_.minGroundY) return Footing{block.normal, block.point.y()};
    if (block.normal.y() < 0.01) return {};
    const Transform& place = block.part->place;
    for (const double inset : {skin_, 20 * skin_}) {
        const Vector from = block.point - unit(level(block.normal), zero) * inset + upwards * (3 * inset);
        const Vector down = upwards * (-4 * inset);
        const auto top = block.part->pieces->shoot(place.invXform(from), down * place.getBasis(), 1);
        if (top && top->fraction > 0 && (place.getBasis() * top->normal).y() >= walker_.minGroundY)
            return Footing{upwards, from.y() + down.y() * top->fraction};
    }
    return {};
}

// Along whatever it meets, and along the crease between two things. `meet` may end it.
void Mover::slide(Vector motion, Visitor<const Block&, bool&> meet) {
    const Vector wanted = motion;
    std::optional<Vector> before;
    for (int i = 0; i < 5; ++i) {
        const std::optional<Block> block = cast(position, motion);
        const Vector done = block ? motion.normalized() * std::max(block->distance, 0.0) : motion;
        position += done;
        bool goesOn = block.has_value();
        if (block) meet(*block, goesOn);
        if (!goesOn) return;
        const Vector left = motion - done;
        motion = across(left, block->normal);
        if (before && motion.dot(*before) < 0) {
            const Vector crease = unit(before->cross(block->normal), zero);
            motion = crease * left.dot(crease);
        }
        if (motion.dot(wanted) <= 0) return;
        before = block->normal;
    }
}

void Mover::escape(double dt) {
    const Convex whole = Convex::round(walker_.radius, thin_.half.y());
    for (int i = 0; i < 8; ++i) {
        std::optional<Gap> deepest;
        bool isByScenery = false;
        body_.world->partsWithin(whole.bounds().placed(translation(position)), [&](const Part& part) {
            if (!isSolid(part)) return;
            part.within(position, whole.bounds(), [&](const Convex& piece) {
                const std::optional<Gap> gap = gapBetween(whole, piece, deepest ? deepest->distance : -skin_ / 2);
                if (!gap) return;
                const double rise = part.body->velocityAt(position).y();
                if (part.oneWay &&
                    (walker_.velocity.y() > rise || !isHeldBy(part, gap->normal, -gap->distance, rise * dt + skin_)))
                    return;
                deepest = gap, isByScenery = part.body->type == BodyType::Static;
            });
        });
        if (!deepest) return;
        // Something that moves cannot press it through a wall.
        const Vector way = deepest->normal * -deepest->distance, before = position;
        if (isByScenery)
            position += way;
        else
            slide(way, [](const Block& /*block*/, bool& /*goesOn*/) {});
        if (position == before) return;
    }
}

void Mover::ride(const Vector& motion, const BodyState& platform) {
    ignored_ = &platform;
    slide(motion, [](const Block& /*block*/, bool& /*goesOn*/) {});
    ignored_ = nullptr;
}

// It keeps its speed over the map on any slope that it can stand on. Anything steeper is an upright wall to it.
Mover::Stride Mover::stride(Vector from, const Vector& way, Vector floor) const {
    std::vector<Block> met;
    Vector left = way;
    for (int i = 0; i < 8; ++i) {
        const Vector motion = left - upwards * (left.dot(floor) / floor.y());
        const std::optional<Block> block = cast(from, motion);
        const double share = block ? std::max(block->distance, 0.0) / motion.length() : 1;
        from += motion * share;
        if (!block) break;
        left *= 1 - share;
        if (block->normal.y() >= walker_.minGroundY)
            floor = block->normal;
        else
            met.push_back(*block);
        const auto facing = [&](const Block& wall) {
            return unit(level(wall.normal - floor * (wall.normal.y() / floor.y())), zero);
        };
        for (const Block& wall : met) left -= facing(wall) * std::min(left.dot(facing(wall)), 0.0);
        const auto enters = [&](const Block& wall) { return left.dot(facing(wall)) < -1e-3 * left.length(); };
        if (left.dot(way) <= 0 || std::ranges::any_of(met, enters)) break;
    }
    return {from, std::move(met)};
}

bool Mover::stepUp(const Vector& way, double toBeat) {
    const std::optional<Block> ceiling = cast(position, upwards * walker_.stepHeight);
    const double rise = ceiling ? ceiling->distance : walker_.stepHeight;
    if (rise <= 0) return false;
    Stride over = stride(position + upwards * rise, way, upwards);
    if ((over.end - position).dot(way) <= toBeat + 1e-3 * way.length2()) return false;
    const std::optional<Block> top = cast(over.end, upwards * -(rise + walker_.snap));
    const std::optional<Footing> footing = top ? footingOn(*top) : std::nullopt;
    const double feet = std::max(walker_.groundPoint.y(), position.y() - walker_.height / 2);
    if (!footing || footing->height > feet + walker_.stepHeight + skin_) return false;
    position = over.end - upwards * top->distance;
    walls = std::move(over.walls);
    return true;
}

void Mover::walk(const Vector& way) {
    Stride plain = stride(position, way, walker_.isGrounded ? walker_.groundNormal : upwards);
    if (!plain.walls.empty() && walker_.isGrounded && stepUp(way, (plain.end - position).dot(way))) return;
    position = plain.end;
    walls = std::move(plain.walls);
}

void Mover::land(const Block& block, const Vector& normal) {
    BodyState& ground = *block.part->body;
    walker_.isGrounded = true, walker_.isOnOneWay = block.part->oneWay;
    walker_.ground = ground.shared_from_this();
    walker_.groundJumps = ground.jumps;
    walker_.groundNormal = normal, walker_.groundPoint = block.point;
    walker_.anchor = ground.place.invXform(block.point);
}

bool Mover::keepToGround(double reach) {
    const std::optional<Block> below = cast(position, upwards * -reach);
    const std::optional<Footing> footing = below ? footingOn(*below) : std::nullopt;
    if (!footing) return false;
    position -= upwards * below->distance;
    land(*below, footing->normal);
    return true;
}

void Mover::fall(double distance) {
    const double from = position.y();
    std::optional<Block> last;
    int met = 0;
    slide(upwards * -distance, [&](const Block& block, bool& goesOn) {
        last = block, ++met;
        if (const auto footing = footingOn(block)) land(block, footing->normal), goesOn = false;
    });
    // It stands where it is wedged between slopes that are too steep.
    if (!walker_.isGrounded && met > 1 && from - position.y() < 0.01 * distance) land(*last, upwards);
}

void Mover::travel(const Vector& motion) {
    const bool wasGrounded = walker_.isGrounded;
    walk(level(motion));
    walker_.isOnWall = !walls.empty();
    walker_.isOnCeiling = walker_.isGrounded = false;
    if (motion.y() > 0) {
        slide(upwards * motion.y(), [&](const Block& block, bool& goesOn) {
            if (block.normal.y() < -0.5) walker_.isOnCeiling = true, goesOn = false;
        });
    } else {
        // At speed, the ground may fall away by more than `snap` and still be a slope that it can walk on.
        const double slope = std::sqrt(1 / (walker_.minGroundY * walker_.minGroundY) - 1);
        const double reach = walker_.snap > 0 ? std::max(walker_.snap, level(motion).length() * slope) : 0;
        if (!keepToGround(skin_ + (wasGrounded ? reach : 0))) fall(-motion.y());
    }
    if (!walker_.isGrounded) walker_.leaveGround();
}

}  // namespace corsac::physics3d
