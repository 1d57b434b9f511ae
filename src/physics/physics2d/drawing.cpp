// Sprites at bodies, placements for instances, and the debug view.

#include "base/fail.hpp"
#include "draw2d/quick.hpp"
#include "physics2d/sieve.hpp"
#include "recorder/recorder.hpp"

#include <corsac/draw.hpp>

namespace corsac::physics2d {

namespace {

// Draws one image at any number of bodies.
class SpritePlacer {
public:
    SpritePlacer(Draw& draw, const Image& image, const WorldState& world, const char* call)
        : flat_(draw.recorder().flat), image_(image), meter_(world.meter), share_(world.interpolation()) {
        if (!image) fail("{}: the image was released; draw one that is still loaded", call);
    }

    void scaled(const BodyState& body, double scaleX, double scaleY) const {
        const Placement at = body.drawn(share_);
        sprite(at.position, at.angle, {scaleX, scaleY});
    }

    void fitted(const BodyState& body) {
        if (body.box.isEmpty()) return scaled(body, 1, 1);
        if (perPixel_ == Vec2{}) measure();
        const Placement at = body.drawn(share_);
        const Vec2 size = body.box.high - body.box.low, origin = body.box.center() + size * toOrigin_;
        sprite(origin == Vec2{} ? at.position : at.position + math::rotated(origin, at.angle) * meter_, at.angle,
               size * perPixel_);
    }

private:
    void measure() {
        const Vec2 pixels{double(image_.width()), double(image_.height())};
        perPixel_ = Vec2{meter_, meter_} / pixels;
        toOrigin_ = (image_.origin() / pixels - Vec2{0.5, 0.5}) * Vec2{1, flat_.yDown() ? 1.0 : -1.0};
    }

    [[gnu::always_inline]] void sprite(Vec2 at, double angle, Vec2 scale) const {
        if (!flat_.trySprite(*image_.data(), at.x, at.y, angle, scale.x, scale.y))
            flat_.sprite(image_.data().get(), at.x, at.y, angle, scale.x, scale.y);
    }

    draw::Recorder2D& flat_;
    const Image& image_;
    double meter_, share_;
    Vec2 perPixel_, toOrigin_;
};

void eachDrawn(const WorldState& world, const Filter& filter, const char* call, auto&& visit) {
    const Sieve sieve(world, filter, call);
    world.bodies.each([&](const BodyState& body) {
        if (body.isEnabled && (filter.type || body.type != BodyType::Static) && sieve.passes(body)) visit(body);
    });
}

// It works in metres, and puts back the transform and the colour when it goes.
class DebugView {
public:
    DebugView(Draw& draw, const WorldState& world)
        : draw_(draw), flat_(draw.recorder().flat), world_(world), outer_(flat_.transform()), color_(draw.color()) {
        const draw::Affine2 pixels = flat_.toPixels();
        const double scale = std::sqrt(std::abs(cross(pixels.across, pixels.up))) * world.meter;
        pixel_ = scale > 1e-9 && scale < 1e9 ? 1 / scale : 0.02;
    }
    DebugView(const DebugView&) = delete;
    DebugView& operator=(const DebugView&) = delete;
    ~DebugView() {
        flat_.setTransform("world:draw", outer_);
        draw_.setColor(color_);
    }

    void body(const BodyState& body) {
        place(drawn(body));
        for (const auto& shape : body.shapes) {
            const Geometry& geometry = shape->geometry;
            Color color = colorOf(body, shape->surface);
            for (const double outline : {0.0, 1.5 * pixel_}) {
                draw_.setColor(color.r, color.g, color.b, outline > 0 ? color.a : color.a * 0.25);
                if (!geometry.border.empty()) draw_.polygon(geometry.border, {.outline = outline, .join = Join::Bevel});
                for (const Convex& convex : geometry.border.empty() ? geometry.pieces : std::span<const Convex>())
                    piece(convex, outline);
            }
            for (const Chain& chain : geometry.chains)
                for (std::size_t i = chain.isClosed ? 0 : 1; i < chain.points.size(); ++i)
                    line(i == 0 ? chain.points.back() : chain.points[i - 1], chain.points[i]);
        }
    }

    void joint(const JointState& joint) {
        const auto drawnAt = [&](b2Body* body, b2Vec2 point) {
            if (!bodyOf(body)) return fromB2(point);
            const Placement at = drawn(*bodyOf(body));
            return at.position + math::rotated(fromB2(body->GetLocalPoint(point)), at.angle);
        };
        b2Joint& solver = *joint.joint;
        b2Body *a = solver.GetBodyB(), *b = solver.GetBodyA();
        Points path{drawnAt(a, solver.GetAnchorB())};
        if (joint.type == JointType::Pulley) {
            const auto& pulley = static_cast<const b2PulleyJoint&>(solver);
            path.insert(path.end(), {fromB2(pulley.GetGroundAnchorB()), fromB2(pulley.GetGroundAnchorA())});
        }
        path.push_back(drawnAt(b, solver.GetAnchorA()));
        const Vec2 origin = path[0];
        place({origin});
        draw_.setColor(0.45, 0.9, 0.9, 0.35);
        line({}, drawnAt(a, a->GetWorldCenter()) - origin);
        if (b->GetType() != b2_staticBody) line(path.back() - origin, drawnAt(b, b->GetWorldCenter()) - origin);
        draw_.setColor(0.45, 0.9, 0.9);
        for (std::size_t i = 0; i < path.size(); ++i) {
            if (i > 0) line(path[i - 1] - origin, path[i] - origin);
            draw_.circle(path[i].x - origin.x, path[i].y - origin.y, 3 * pixel_);
        }
    }

private:
    static Color colorOf(const BodyState& body, const Surface& surface) {
        const b2BodyType type = body.body->GetType();
        Color color = surface.isSensor           ? Color{1, 0.9, 0.3}
                      : body.character           ? Color{1, 0.45, 0.75}
                      : surface.isOneWay         ? Color{0.75, 0.6, 1}
                      : type == b2_staticBody    ? Color{0.5, 0.85, 0.5}
                      : type == b2_kinematicBody ? Color{0.45, 0.65, 1}
                      : body.body->IsAwake()     ? Color{1, 0.62, 0.35}
                                                 : Color{0.68, 0.68, 0.72};
        color.a = body.body->IsEnabled() ? 1 : 0.3;
        return color;
    }

    Placement drawn(const BodyState& body) const {
        const Placement at = body.drawn(world_.interpolation());
        return {at.position / world_.meter, at.angle};
    }

    void place(const Placement& at) {
        flat_.setTransform("world:draw", outer_);
        draw_.scale2D(world_.meter);
        draw_.translate2D(at.position.x, at.position.y);
        if (at.angle != 0) draw_.rotate2D(at.angle);
    }

    void line(Vec2 from, Vec2 to) {
        if (from != to) draw_.line(from.x, from.y, to.x, to.y, 1.5 * pixel_);
    }

    void piece(const Convex& convex, double outline) {
        const Vec2 start = convex.points[0];
        if (convex.count > 2) return draw_.polygon(convex.corners(), {.outline = outline, .join = Join::Bevel});
        if (convex.count == 1) {
            draw_.circle(start.x, start.y, convex.radius, {.outline = outline});
            if (outline > 0) line(start, start + Vec2{convex.radius, 0});
            return;
        }
        constexpr int steps = 12;
        Points rim;
        for (int end = 0; end < 2; ++end) {
            const Vec2 side = -perpendicular(normalized(convex.points[end] - convex.points[1 - end])) * convex.radius;
            for (int i = 0; i <= steps; ++i) rim.push_back(convex.points[end] + math::rotated(side, pi * i / steps));
        }
        draw_.polygon(rim, {.outline = outline});
    }

    Draw& draw_;
    draw::Recorder2D& flat_;
    const WorldState& world_;
    draw::Affine2 outer_;
    Color color_;
    double pixel_;
};

}  // namespace

Vec2 Body::drawPosition() const {
    const BodyState& body = live(*this, "body:drawPosition");
    return body.drawn(body.world->interpolation()).position;
}

double Body::drawAngle() const {
    const BodyState& body = live(*this, "body:drawAngle");
    return body.drawn(body.world->interpolation()).angle;
}

void Body::draw(Draw& draw, const Image& image, std::optional<double> scaleX, std::optional<double> scaleY) const {
    constexpr const char* call = "body:draw";
    const BodyState& body = live(*this, call);
    SpritePlacer placer(draw, image, *body.world, call);
    if (!scaleX && !scaleY) return placer.fitted(body);
    const double across = finite(scaleX.value_or(1), call, "scaleX");
    placer.scaled(body, across, finite(scaleY.value_or(across), call, "scaleY"));
}

void Body::place(Draw& draw) const {
    const BodyState& body = live(*this, "body:place");
    const Placement at = body.drawn(body.world->interpolation());
    draw.translate2D(at.position.x, at.position.y);
    draw.rotate2D(at.angle);
}

void World::drawBodies(Draw& draw, const Image& image, const Filter& filter, std::optional<double> scale) const {
    constexpr const char* call = "world:drawBodies";
    const WorldState& world = live(*this, call);
    SpritePlacer placer(draw, image, world, call);
    if (scale) finite(*scale, call, "scale");
    eachDrawn(world, filter, call,
              [&](const BodyState& body) { scale ? placer.scaled(body, *scale, *scale) : placer.fitted(body); });
}

Placements World::placeInstances(std::span<Instance> instances, const Filter& filter) const {
    constexpr const char* call = "world:instances";
    const WorldState& world = live(*this, call);
    Vec2 origin;
    const double share = world.interpolation();
    std::size_t count = 0;
    eachDrawn(world, filter, call, [&](const BodyState& body) {
        if (count++ >= instances.size()) return;
        const Placement at = body.drawn(share);
        if (count == 1) origin = at.position;
        const Vec2 position = at.position - origin;
        Instance& instance = instances[count - 1];
        instance.x = static_cast<float>(position.x), instance.y = static_cast<float>(position.y), instance.z = 0;
        instance.angle = static_cast<float>(math::wrapAngle(at.angle));
        instance.ax = 0, instance.ay = 0, instance.az = 1;
    });
    return {static_cast<int>(count), origin};
}

void World::draw(Draw& draw) const {
    const WorldState& world = live(*this, "world:draw");
    DebugView view(draw, world);
    world.bodies.each([&](const BodyState& body) { view.body(body); });
    world.joints.each([&](const JointState& joint) { view.joint(joint); });
}

}  // namespace corsac::physics2d
