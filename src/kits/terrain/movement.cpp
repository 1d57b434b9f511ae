// Up and down, a body's free range is known exactly. Sideways it goes in strides shorter than its radius, so it cannot
// pass through anything.

#include "terrain/obstacles.hpp"
#include "terrain/queries.hpp"

namespace corsac::terrain {

namespace {

constexpr double slack = 1e-6;
constexpr int halvings = 10;

class Mover {
public:
    Mover(const World& world, const Vec3& position, const Body& body, const Solids* solids)
        : world_(world), body_(body), objects_(solids, body), place_{position.x, position.z}, y_(position.y) {}

    Movement go(const Vec3& motion) {
        escape();
        fall(0);
        const int strides = 1 + static_cast<int>(math::length(motion) / std::min(0.8 * body_.radius, 0.4));
        const Vec3 stride = motion / strides;
        for (int i = 0; i < strides; ++i) {
            const bool walking = result_.grounded && motion.y <= 0;
            if (stride.x != 0 || stride.z != 0) walk({stride.x, stride.z}, walking);
            if (motion.y > 0)
                rise(stride.y);
            else
                fall(-stride.y);
            if (walking && motion.y < 0 && !result_.grounded) keepToGround(math::length(Vec2{stride.x, stride.z}));
        }
        result_.position = {place_.x, y_, place_.y};
        return result_;
    }

private:
    // The lowest free height at or above the body's own, at some place.
    struct Opening {
        double y;
        std::optional<Obstacle> first, last;  // of those that it had to rise over
    };

    bool isWalkable(const Obstacle& obstacle) const { return obstacle.normal.y >= std::cos(body_.slope) - slack; }

    void look(Vec2 place) {
        findObstacles(world_, body_, place, obstacles_);
        objects_.addObstacles(place, obstacles_);
    }

    Opening openingAt(Vec2 place) {
        look(place);
        for (Opening opening{y_};;) {
            const Obstacle* highest = nullptr;
            for (const Obstacle& obstacle : obstacles_)
                if (opening.y > obstacle.low + slack && opening.y < obstacle.high - slack &&
                    (!highest || obstacle.high > highest->high))
                    highest = &obstacle;
            if (!highest) return opening;
            opening = {highest->high, opening.first.value_or(*highest), *highest};
        }
    }

    // A body that starts in the ground, as after building, leaves by a short way sideways or else upwards.
    void escape() {
        const double above = openingAt(place_).y;
        for (double away = body_.radius / 8; above > y_ + body_.step && away <= 2 * body_.radius; away *= 2)
            for (int i = 0; i < 8; ++i) {
                const Vec2 place = place_ + math::fromAngle(i * math::tau / 8, away);
                if (const double y = openingAt(place).y; y <= y_ + body_.step) {
                    place_ = place, y_ = y;
                    return;
                }
            }
        y_ = above;
    }

    bool allows(const Opening& opening, Vec2 step, bool climbs) const {
        if (!opening.last) return true;
        const bool isRamp = opening.y - y_ <= std::tan(body_.slope) * math::length(step) + slack;
        return isWalkable(*opening.last) && (isRamp || (climbs && opening.last->contact - y_ <= body_.step + slack));
    }

    bool tryStep(Vec2 step, bool climbs) {
        const Opening opening = openingAt(place_ + step);
        if (!allows(opening, step, climbs)) return false;
        place_ += step, y_ = opening.y;
        return true;
    }

    // Goes as far as it can, and gives what is left of the step.
    Vec2 advance(Vec2 step, bool climbs) {
        if (tryStep(step, climbs)) return {};
        Vec2 part = step;
        for (int i = 0; i < halvings; ++i)
            if (part = part / 2; tryStep(part, climbs)) step -= part;
        return step;
    }

    void walk(Vec2 whole, bool climbs) {
        const Vec2 step = advance(whole, climbs);
        if (step == Vec2{}) return;
        result_.hitWall = true;
        const std::optional<Obstacle> wall = openingAt(place_ + whole * (2.0 / (1 << halvings))).first;
        if (!wall) return;
        const Vec2 downhill = math::normalized(Vec2{wall->normal.x, wall->normal.z});
        const Vec2 across = std::abs(wall->away.x) > std::abs(wall->away.y) ? Vec2{1, 0} : Vec2{0, 1};
        const Vec2 facing = body_.shape == BodyShape::Capsule ? wall->away : isWalkable(*wall) ? across : downhill;
        // A hair's breadth outwards keeps rounding from catching it on the same wall.
        for (const Vec2 normal : {facing, across, math::perpendicular(across)}) {
            const Vec2 along = step - normal * (1.002 * math::dot(step, normal));
            if (math::length(along) < 0.01 * math::length(step)) continue;
            if (math::length(advance(along, climbs)) < 0.9 * math::length(along)) return;
        }
    }

    // Where several are level with the highest, as at the foot of a slope, the flattest.
    std::optional<Obstacle> support() {
        look(place_);
        std::optional<Obstacle> best;
        const auto rank = [](const Obstacle& obstacle) { return obstacle.high + 1e-3 * obstacle.normal.y; };
        for (const Obstacle& obstacle : obstacles_)
            if (obstacle.high <= y_ + slack && (!best || rank(obstacle) > rank(*best))) best = obstacle;
        if (!best) return best;
        for (const Obstacle& obstacle : obstacles_)
            if (obstacle.high <= y_ + slack) best->high = std::max(best->high, obstacle.high);
        return best;
    }

    void fall(double distance) {
        std::optional<Obstacle> ground = support();
        result_.grounded = false;
        if (!ground || ground->high < y_ - distance - 1e-3) {
            y_ -= distance;
            return;
        }
        const double left = distance - (y_ - ground->high), landed = y_ = ground->high;
        if ((result_.grounded = isWalkable(*ground)) || left <= 0) return;
        // It slides down what is too steep to stand on, and stands where it is wedged.
        const Vec3& normal = ground->normal;
        if (tryStep(Vec2{normal.x, normal.z} * (left * normal.y), false)) {
            ground = support();
            y_ = std::max(ground ? ground->high : -INFINITY, y_ - left);
        }
        result_.grounded = y_ >= landed - slack * left;
    }

    void rise(double distance) {
        look(place_);
        double y = y_ + distance;
        for (const Obstacle& obstacle : obstacles_)
            if (obstacle.low >= y_ - slack && obstacle.low < y) y = obstacle.low, result_.hitCeiling = true;
        y_ = y;
        result_.grounded = false;
    }

    // Walking downhill or down steps does not leave the ground.
    void keepToGround(double walked) {
        const std::optional<Obstacle> ground = support();
        if (!ground || !isWalkable(*ground) || y_ - ground->high > std::max(body_.step, std::tan(body_.slope) * walked))
            return;
        y_ = ground->high;
        result_.grounded = true;
    }

    const World& world_;
    const Body& body_;
    NearbyObjects objects_;
    Vec2 place_;
    double y_;
    Movement result_;
    std::vector<Obstacle> obstacles_;
};

}  // namespace

Movement move(const World& world, const Vec3& position, const Vec3& motion, const Body& body, const Solids* solids) {
    return Mover(world, position, body, solids).go(motion);
}

}  // namespace corsac::terrain
