// Gives a map's solids to physics worlds, and keeps them up to date.

#include "base/fail.hpp"
#include "tilemap/state.hpp"

namespace corsac {

namespace tilemap {

namespace {

// If one of the new shapes is refused, the old ones stay.
void replaceShapes(Collider& collider, Solids solids) {
    std::vector<physics2d::Shape> shapes;
    const auto destroy = [](std::vector<physics2d::Shape>& list) {
        for (physics2d::Shape& shape : list)
            if (!shape.isDestroyed()) shape.destroy();
    };
    try {
        for (const bool oneWay : {false, true}) {
            if (auto& outlines = oneWay ? solids.oneWayOutlines : solids.outlines; !outlines.empty())
                shapes.push_back(collider.body.addShape({.outlines = std::move(outlines), .oneWay = oneWay}));
            for (physics2d::Points& line : oneWay ? solids.oneWayLines : solids.lines)
                shapes.push_back(collider.body.addShape({.chain = std::move(line), .oneWay = oneWay}));
        }
    } catch (...) {
        destroy(shapes);
        throw;
    }
    destroy(collider.shapes);
    collider.shapes = std::move(shapes);
}

}  // namespace

Solids requireSolids(const char* call, const Map& map, const SolidOptions& options) {
    if (options.layers.empty() && !marksSolids(map))
        fail("{}: nothing in '{}' is marked as solid; pass the option layers, or in Tiled give tiles collision shapes, "
             "or give a layer the property solid",
             call, map.path);
    return solidsOf(call, map, options);
}

std::shared_ptr<Follower> State::follow(const SolidOptions& solid) {
    std::erase_if(followers, [](const auto& weak) { return weak.expired(); });
    auto follower = std::make_shared<Follower>(Follower{solid});
    followers.push_back(follower);
    return follower;
}

void State::tellFollowers(const std::function<bool(const SolidOptions&)>& isChanged) {
    for (const std::weak_ptr<Follower>& weak : followers)
        if (const auto follower = weak.lock(); follower && !follower->isStale)
            follower->isStale = isChanged(follower->options);
}

void State::updateColliders(const char* call) {
    std::erase_if(colliders, [](const Collider& collider) { return collider.body.isDestroyed(); });
    for (Collider& collider : colliders)
        if (std::exchange(collider.follower->isStale, false))
            replaceShapes(collider, solidsOf(call, loaded->map, collider.follower->options));
}

}  // namespace tilemap

physics2d::Body Tilemap::addColliders(physics2d::World& world, const tilemap::ColliderOptions& options) {
    constexpr const char* call = "map:addColliders";
    tilemap::State& state = tilemap::requireLive(call, *this);
    tilemap::SolidOptions solid = options;  // NOLINT(cppcoreguidelines-slicing)
    solid.yDown = options.yDown.value_or(world.gravity().y >= 0);
    tilemap::Solids solids = tilemap::requireSolids(call, state.loaded->map, solid);
    tilemap::Collider collider{world.body({.type = physics2d::BodyType::Static,
                                           .friction = options.friction,
                                           .bounce = options.bounce,
                                           .sensor = options.sensor,
                                           .layer = options.layer}),
                               {},
                               state.follow(solid)};
    try {
        tilemap::replaceShapes(collider, std::move(solids));
    } catch (...) {
        collider.body.destroy();
        throw;
    }
    return state.colliders.emplace_back(std::move(collider)).body;
}

std::vector<physics2d::Points> Tilemap::outlines(const tilemap::SolidOptions& options) const {
    constexpr const char* call = "map:outlines";
    return tilemap::requireSolids(call, tilemap::requireLive(call, *this).loaded->map, options).outlines;
}

}  // namespace corsac
