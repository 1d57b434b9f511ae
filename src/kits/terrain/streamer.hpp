#pragma once

#include "terrain/workers.hpp"

namespace corsac::terrain {

// A group in its place. In a world that repeats, one mesh has many places.
struct Shown {
    Key key;
    const GroupMesh* mesh;
    double distance;  // over the ground, to its nearest point
    // A bit for each side beyond which the land is not drawn at this level.
    unsigned seams = 0;
};

// Keeps the meshes of the groups round the cameras. Groups form a quadtree, in which a group stands in for its four
// children while it is far, or they are not ready.
class Streamer {
public:
    Streamer(const std::shared_ptr<Land>& land, const Options& options);

    // Starts a frame: renews the budget for uploads, and drops what no camera has wanted lately.
    void tick();
    // Asks for what a camera needs, and waits for the part within `waitWithin`. Gives the share that is ready.
    double focus(Vec2 eye, double waitWithin, bool keepsToBudget);
    // After a focus, waits for rough land where there is none, or for all of it if the camera is in a new place.
    void fillHoles(Vec2 eye);
    // What to draw for the last focus. It covers the ground once.
    std::span<const Shown> shown();
    // The geometries that have become resident since the last call.
    std::vector<std::shared_ptr<draw::Geometry>> takeArrivals();

    void addStats(Stats& stats) const;

private:
    struct Slot {
        std::optional<GroupMesh> mesh;
        std::shared_ptr<Job> job;
        bool stale = false;  // the mesh is from before an edit
        bool pending = false;
        std::uint64_t wantedIn = 0;
        double distance = 0;  // from the nearest camera that wanted it then
    };
    struct Node {
        Key key;
        Slot* slot = nullptr;  // null beyond the view
        double distance = 0;
        std::optional<double> parentDistance;
        std::size_t firstChild = 0;
        bool needed = false;  // to be drawn, or to hold children that are
        bool splits = false, chosen = false;
    };

    void noteEdits();
    void visit(Vec2 eye);
    void schedule();
    void finish(std::span<Slot* const> slots);
    void adoptFinished(bool keepsToBudget);
    void adopt(Slot& slot);
    bool cover(std::size_t index);
    bool isChosen(const Key& key) const;

    World& world_;
    const Style& style_;
    double distance_;
    int topLevel_ = 0;
    std::int64_t uploadBytes_, budget_ = 0;
    std::uint64_t tick_ = 1;

    KeyMap<Slot> slots_;
    std::vector<std::pair<Key, Slot*>> pending_;
    std::vector<Node> nodes_;
    std::size_t rootCount_ = 0;
    std::vector<std::size_t> chosen_;
    std::vector<Shown> shown_;
    std::vector<std::weak_ptr<draw::Geometry>> arrivals_;
    std::uint64_t meshed_ = 0;
    double meshingMs_ = 0;
    Workers workers_;
};

}  // namespace corsac::terrain
