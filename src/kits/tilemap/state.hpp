#pragma once

#include "tilemap/painter.hpp"
#include "tilemap/solids.hpp"

#include <functional>
#include <set>

namespace corsac::tilemap {

// Something that was made of a map's solids, and has to follow them.
struct Follower {
    SolidOptions options;
    bool isStale = false;
};

struct Collider {
    physics2d::Body body;
    std::vector<physics2d::Shape> shapes;  // the game may have added others
    std::shared_ptr<Follower> follower;
};

// What is replaced when the file is saved.
struct Loaded {
    Loaded(Map read, std::vector<Texture> pictures) : map(std::move(read)), painter(map, std::move(pictures)) {}
    Loaded(const Loaded&) = delete;
    Loaded& operator=(const Loaded&) = delete;
    ~Loaded() = default;

    Map map;
    Painter painter;
};

// What a corsac::Tilemap refers to.
struct State {
    State(Draw& draw, const TilemapOptions& options) : assets(draw), options(options) {}

    // The map tells it of changes for as long as it lives.
    std::shared_ptr<Follower> follow(const SolidOptions& solid);
    // Marks as stale those for whose options `isChanged` holds.
    void tellFollowers(const std::function<bool(const SolidOptions&)>& isChanged);
    void updateColliders(const char* call);

    Assets assets;  // the game's own may not last as long
    TilemapOptions options;
    std::uint64_t ownerId = 0;
    std::unique_ptr<Loaded> loaded;  // null once it is released
    double time = 0;                 // in milliseconds
    std::vector<std::weak_ptr<Follower>> followers;
    std::vector<Collider> colliders;
    std::set<int> hiddenObjects;  // by the game
};

// Throws unless there is a map and it has not been released.
State& requireLive(const char* call, const Tilemap& map);
// The solids, for a call that would be pointless on a map that has none.
Solids requireSolids(const char* call, const Map& map, const SolidOptions& options);

}  // namespace corsac::tilemap
