#include "physics2d/walker.hpp"

namespace corsac::physics2d {

namespace {

// How far into its skin a character may glide. It is what lets it cross the seam between two tiles.
constexpr double slack = Walker::skin / 10;
constexpr int mostSlides = 6;

Vec2 alongSurface(Vec2 motion, Vec2 normal) { return motion - normal * std::min(dot(motion, normal), 0.0); }
// The motion along a slope that covers that much of X.
Vec2 upSlope(double distance, Vec2 normal) { return {distance, -distance * normal.x / normal.y}; }

}  // namespace

Walker::Walker(BodyState& body, Vec2 position)
    : body_(body), self_(*body.character), world_(*body.world), at_(position) {
    if (world_.solver->GetGravity().y != 0) up_ = body.body->GetGravityScale() < 0 ? -world_.up() : world_.up();
    const ShapeState* ground = self_.ground.get();
    if (ground &&
        !(ground->body && ground->body->body->IsEnabled() && isSolid(*ground) && isWalkable(self_.groundNormal)))
        self_.ground = nullptr;
}

bool Walker::isSolid(const ShapeState& shape) const {
    return shape.body != &body_ && shape.body != ignored_ && !shape.surface.isSensor &&
           !(shape.surface.isOneWay && ignoresOneWay_) && filtersAgree(world_, body_.shapes[0]->surface, shape.surface);
}

std::optional<Walker::Bump> Walker::cast(const Convex& hull, Vec2 from, Vec2 motion, double margin) const {
    std::optional<Bump> first;
    alongRay(world_.tree(), from, motion, Box::around(hull).grown(margin).high, [&](const void* leaf) {
        const Piece piece = Piece::of(leaf);
        if (ShapeState& shape = piece.shape(); isSolid(shape)) {
            const Convex obstacle = convexOf(piece, from);
            const std::optional<Impact> impact = isBehind(piece, obstacle, {})
                                                     ? std::nullopt
                                                     : sweep(hull, motion, obstacle, margin, margin / skin * slack);
            const bool passes = impact && shape.surface.isOneWay &&
                                (impact->gap.distance < 0 || impact->gap.normal.y * world_.up() < self_.leastUp);
            if (impact && !passes && (!first || impact->fraction < first->fraction))
                first = {&shape, from + impact->gap.point, impact->gap.normal, impact->fraction};
        }
        return first ? first->fraction : 1;
    });
    return first;
}

std::optional<Walker::Bump> Walker::go(Vec2& motion) {
    const std::optional<Bump> bump = motion == Vec2{} ? std::nullopt : cast(at_, motion);
    const double fraction = bump ? bump->fraction : 1;
    at_ += motion * fraction;
    motion *= 1 - fraction;
    if (bump) bumps_.push_back(*bump);
    return bump;
}

void Walker::eachNear(double distance, auto&& visit) const {
    inBox(world_.tree(), Box::around(self_.hull.placed(at_)).grown(distance), [&](const void* leaf) {
        const Piece piece = Piece::of(leaf);
        if (!isSolid(piece.shape())) return;
        const Convex obstacle = convexOf(piece, at_);
        if (isBehind(piece, obstacle, {})) return;
        Gap gap = gapBetween(self_.hull, obstacle);
        // The way out of an outline is always to its open side.
        if (gap.distance < 0 && isBehind(piece, obstacle, obstacle.points[0] + gap.normal * 1e-3) &&
            std::abs(dot(gap.normal, normalized(obstacle.points[1] - obstacle.points[0]))) < 1e-6)
            gap.normal = -gap.normal;
        if (gap.distance < distance) visit(piece.shape(), gap);
    });
}

bool Walker::isNear(const ShapeState& shape, double distance) const {
    bool found = false;
    eachNear(distance, [&](const ShapeState& other, const Gap& gap) {
        found = found || (&other == &shape && !(shape.surface.isOneWay && gap.distance < 0));
    });
    return found;
}

// Its distance is how far the character has to move.
std::optional<Gap> Walker::deepestOverlap(double dt, ShapeState*& shape) const {
    std::optional<Gap> deepest;
    eachNear(skin - 2 * slack, [&](ShapeState& other, Gap gap) {
        const b2Body& body = *other.body->body;
        if (other.surface.isOneWay) {
            // Only one that was under its feet before the step, and has risen since, lifts it.
            const double risen = velocityOf(*other.body, at_ + gap.point).y * world_.up();
            if (gap.normal.y * world_.up() < self_.leastUp || gap.distance + std::max(risen, 0.0) * dt < 0 ||
                self_.falling * world_.up() > std::max(risen, 0.0))
                return;
        }
        // The solver lets a dynamic body rest a little inside the character, and is the one to push that out.
        gap.distance = (body.GetType() == b2_dynamicBody ? -2 * skin : skin) - gap.distance;
        if (gap.distance > slack && (!deepest || gap.distance > deepest->distance)) deepest = gap, shape = &other;
    });
    return deepest;
}

void Walker::escape(double dt) {
    const Vec2 start = at_;
    ShapeState* shape = nullptr;
    for (int round = 0; round < mostSlides; ++round) {
        const std::optional<Gap> overlap = deepestOverlap(dt, shape);
        if (!overlap) return;
        bumps_.push_back({shape, at_ + overlap->point, overlap->normal});
        if (shape->body->body->GetType() == b2_staticBody) {
            at_ += overlap->normal * overlap->distance;
        } else {
            // What moves must not push it through a wall.
            ignored_ = shape->body;
            slide(overlap->normal * overlap->distance);
            ignored_ = nullptr;
        }
    }
    // Neighbouring tiles push it to and fro if it was put deep in the ground, so look for room above.
    const std::optional<Gap> left = deepestOverlap(dt, shape);
    if (!left || left->distance < 3 * skin || shape->body->body->GetType() != b2_staticBody) return;
    for (int eighths = 1; eighths <= 8; ++eighths) {
        at_ = start + Vec2{0, (up_ < 0 ? -1 : 1) * (Box::around(self_.hull).high.y + skin) * eighths / 4};
        if (!deepestOverlap(dt, shape)) return;
    }
    at_ = start;
}

Vec2 Walker::ride() {
    if (!self_.ground) return {};
    const Vec2 moved = fromB2(self_.ground->body->body->GetWorldPoint(toB2(self_.foothold))) - self_.groundPoint;
    // Ground that has leapt away, as a platform does that starts its round again, leaves it behind.
    const double speed = length(velocityOf(*self_.ground->body, self_.groundPoint));
    if (length(moved) > height() + 2 * speed * world_.lastDt) return self_.ground = nullptr, Vec2{};
    ignored_ = self_.ground->body;
    slide(moved);
    ignored_ = nullptr;
    self_.groundPoint += moved;
    return moved;
}

void Walker::sinkThroughOneWay() {
    ignoresOneWay_ = true;
    slide({0, -up_ * 4 * skin});
    self_.ground = nullptr;
}

void Walker::advance(Vec2 motion) {
    self_.isOnWall = self_.isOnCeiling = false;
    if (up_ == 0) {
        const std::size_t before = bumps_.size();
        slide(motion);
        self_.isOnWall = bumps_.size() > before;
    } else if (self_.ground && motion.y * up_ <= 0) {
        // Over a crest, the walk leaves the ground by as much as it would have climbed and the far side has dropped.
        const double steepest = std::sqrt(1 - self_.leastUp * self_.leastUp) / self_.leastUp;
        const double reach =
            self_.snap > 0 ? std::max(self_.snap, std::min(2 * std::abs(motion.x) * steepest, height() / 2)) : 0;
        walk(motion.x);
        if (!settle(std::max(reach, 2 * skin), true)) fly({0, motion.y});
    } else {
        self_.ground = nullptr;
        fly(motion);
    }
}

void Walker::slide(Vec2 motion) {
    const Vec2 wanted = motion;
    for (int round = 0; round < mostSlides; ++round) {
        const std::optional<Bump> bump = go(motion);
        if (!bump) return;
        motion = alongSurface(motion, bump->normal);
        if (dot(motion, wanted) <= 0) return;
    }
}

void Walker::fly(Vec2 motion) {
    const bool descends = motion.y * up_ <= 0;
    for (int round = 0; round < mostSlides; ++round) {
        const std::optional<Bump> bump = go(motion);
        if (!bump) break;
        const Vec2 normal = bump->normal;
        if (isWalkable(normal) && descends) {
            standOn(*bump, normal);
            walk(motion.x);
            settle(std::max(self_.snap, 2 * skin), true);
            return;
        }
        if (isWalkable(normal)) {
            motion = upSlope(motion.x, normal);
        } else if (isWalkable(-normal)) {
            self_.isOnCeiling = true;
            motion = alongSurface({motion.x, descends ? motion.y : 0}, normal);
        } else {
            // Pressing against a steep slope must not lift it or slow its fall.
            self_.isOnWall = true;
            motion = alongSurface({motion.x * normal.x < 0 ? 0 : motion.x, motion.y}, normal);
        }
    }
    if (descends) settle(self_.isOnWall ? 3 * skin : 2 * slack, false);
}

void Walker::walk(double distance) {
    Vec2 slope = self_.groundNormal;
    for (int round = 0; round < mostSlides && distance != 0; ++round) {
        Vec2 motion = upSlope(distance, slope);
        const std::optional<Bump> bump = go(motion);
        distance = motion.x;
        if (!bump) return;
        if (isWalkable(bump->normal)) {
            slope = bump->normal;
            self_.groundPoint = bump->point;
        } else if (stepUp(distance)) {
            return;
        } else {
            self_.isOnWall = true;
            return;
        }
    }
}

// Goes up, ahead and down again, and stays there if that has put it on a step.
bool Walker::stepUp(double distance) {
    const auto reached = [&](Vec2 from, Vec2 motion) {
        const std::optional<Bump> bump = cast(from, motion);
        return from + motion * (bump ? bump->fraction : 1);
    };
    // A round foot that stands on a ledge is below it by up to its radius.
    const double sunk = std::max((self_.groundPoint.y - at_.y) * up_ + Box::around(self_.hull).high.y, 0.0);
    const Vec2 raised = reached(at_, {0, up_ * (self_.stepHeight + sunk + 2 * skin)});
    const Vec2 ahead = reached(raised, {distance, 0}), down{0, at_.y - ahead.y};
    const std::optional<Bump> landing = ahead.x == at_.x ? std::nullopt : cast(ahead, down);
    if (!landing || (landing->point.y - self_.groundPoint.y) * up_ > self_.stepHeight + slack) return false;
    const std::optional<Vec2> footing = footingAt(*landing);
    if (!footing) return false;
    at_ = ahead + down * landing->fraction;
    bumps_.back() = *landing;
    standOn(*landing, *footing);
    return true;
}

// The normal of the ground there. A round foot on a ledge has a steep contact, though the ledge's top is level.
std::optional<Vec2> Walker::footingAt(const Bump& bump) const {
    if (isWalkable(bump.normal)) return bump.normal;
    if (riseOf(bump.normal) < 0.01) return std::nullopt;
    const Vec2 above = bump.point + Vec2{-math::sign(bump.normal.x) * skin / 2, up_ * 2 * skin};
    const std::optional<Bump> top = cast(Convex::disc({}, 0), above, {0, -up_ * 4 * skin}, 0);
    return top && top->fraction > 0 && isWalkable(top->normal) ? std::optional(top->normal) : std::nullopt;
}

// Comes down onto ground that is within that distance, or else stays where it is, in the air.
bool Walker::settle(double distance, bool onLedges) {
    self_.ground = nullptr;
    Vec2 from = at_, motion{0, -up_ * distance};
    std::optional<Bump> bump = cast(from, motion);
    if (!bump) return false;
    std::optional<Vec2> footing = onLedges || isWalkable(bump->normal) ? footingAt(*bump) : std::nullopt;
    if (!footing) {
        // It may be at the foot of a steep slope, or wedged between two.
        const Vec2 steep = bump->normal;
        from += motion * bump->fraction;
        motion = normalized(alongSurface(motion, steep)) * (2 * skin);
        bump = cast(from, motion);
        if (!bump || !(isWalkable(bump->normal) || bump->normal.x * steep.x < 0)) return false;
        footing = isWalkable(bump->normal) ? bump->normal : Vec2{0, up_};
    }
    at_ = from + motion * bump->fraction;
    bumps_.push_back(*bump);
    standOn(*bump, *footing);
    return true;
}

void Walker::standOn(const Bump& bump, Vec2 normal) {
    self_.ground = bump.shape->shared_from_this();
    self_.groundNormal = normal;
    self_.foothold = fromB2(bump.shape->body->body->GetLocalPoint(toB2(bump.point)));
    self_.groundPoint = fromB2(bump.shape->body->body->GetWorldPoint(toB2(self_.foothold)));
}

}  // namespace corsac::physics2d
