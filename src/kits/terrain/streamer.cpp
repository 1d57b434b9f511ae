#include "terrain/streamer.hpp"

#include "base/tape.hpp"
#include "terrain/checks.hpp"

#include <set>
#include <utility>

namespace corsac::terrain {

namespace {

// Groups are asked for this many blocks before they are needed.
constexpr double foresight = 8;
constexpr std::uint64_t ticksKept = 8;

double distanceTo(const Key& key, Vec2 eye) {
    const double half = key.side() / 2.0;
    const auto outside = [&](int group, double at) {
        return std::max(std::abs(at - (double(group) * key.side() + half)) - half, 0.0);
    };
    return math::length(Vec2{outside(key.x, eye.x), outside(key.z, eye.y)});
}

}  // namespace

Streamer::Streamer(const std::shared_ptr<Land>& land, const Options& options)
    : world_(land->world), style_(land->style), distance_(options.distance), uploadBytes_(options.uploadBytes),
      workers_(land, options) {
    requireWithin("terrain.new", "distance", distance_, 8, 4096);
    requireWithin("terrain.new", "uploadBytes", options.uploadBytes, 1, INT32_MAX);
    while (topLevel_ < maxLevel && style_.nearest(topLevel_ + 1) < distance_ &&
           world_.size % Key{.level = topLevel_ + 1}.side() == 0)
        ++topLevel_;
}

void Streamer::tick() {
    ++tick_;
    budget_ = uploadBytes_;
    if (tick_ % ticksKept) return;
    const auto isOld = [&](const Slot& slot) { return slot.wantedIn + ticksKept < tick_; };
    nodes_.clear();
    rootCount_ = 0;
    std::erase_if(pending_, [&](const auto& entry) { return isOld(*entry.second); });
    std::erase_if(slots_, [&](const auto& entry) { return isOld(entry.second); });
    std::erase_if(arrivals_, [](const auto& geometry) { return geometry.expired(); });
}

// A mesh depends on the blocks of its border too.
void Streamer::noteEdits() {
    std::set<Key> touched;
    for (const auto& [x, z] : world_.takeChanges())
        for (Key key; key.level <= topLevel_; ++key.level) {
            const int cellX = floorDiv(x, key.cell()), cellZ = floorDiv(z, key.cell());
            for (key.x = floorDiv(cellX - 1, groupSide); key.x <= floorDiv(cellX + 1, groupSide); ++key.x)
                for (key.z = floorDiv(cellZ - 1, groupSide); key.z <= floorDiv(cellZ + 1, groupSide); ++key.z)
                    touched.insert(world_.wrapped(key));
        }
    for (const Key& key : touched)
        if (const auto found = slots_.find(key); found != slots_.end()) {
            Slot& slot = found->second;
            slot.stale = slot.mesh.has_value();
            if (slot.job) slot.job = std::make_shared<Job>(key);
        }
}

void Streamer::visit(Vec2 eye) {
    nodes_.clear();
    const auto root = [&](double at) { return floorToInt(at / Key{.level = topLevel_}.side()); };
    const double reach = distance_ + foresight;
    for (int z = root(eye.y - reach); z <= root(eye.y + reach); ++z)
        for (int x = root(eye.x - reach); x <= root(eye.x + reach); ++x)
            nodes_.push_back({.key = {x, z, topLevel_}, .needed = true});
    rootCount_ = nodes_.size();

    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        Node& node = nodes_[i];
        node.distance = distanceTo(node.key, eye);
        node.needed &= node.distance <= distance_;
        if (node.distance > reach) continue;
        const Key key = world_.wrapped(node.key);
        Slot& slot = *(node.slot = &slots_[key]);
        slot.distance =
            std::exchange(slot.wantedIn, tick_) == tick_ ? std::min(slot.distance, node.distance) : node.distance;
        if (!slot.job && (!slot.mesh || slot.stale)) {
            slot.job = std::make_shared<Job>(key);
            if (!std::exchange(slot.pending, true)) pending_.emplace_back(key, &slot);
        }
        if (key.level == 0 || node.distance >= style_.nearest(key.level) + foresight) continue;
        node.splits = node.distance < style_.nearest(key.level);
        node.firstChild = nodes_.size();
        const Node parent = node;
        for (int child = 0; child < 4; ++child)
            nodes_.push_back({.key = parent.key.child(child),
                              .parentDistance = parent.distance,
                              .needed = parent.needed && parent.splits});
    }
}

// A parent is never further than its children, so each place gets a rough mesh before a fine one.
void Streamer::schedule() {
    std::erase_if(pending_, [](const auto& entry) { return !(entry.second->pending = entry.second->job != nullptr); });
    std::ranges::sort(pending_, {}, [&](const auto& entry) {
        const auto& [key, slot] = entry;
        return std::tuple(slot->wantedIn + 1 < tick_, slot->distance, -key.level);
    });
    std::vector<std::shared_ptr<Job>> jobs;
    for (const auto& [key, slot] : pending_)
        if (!slot->job->taken) jobs.push_back(slot->job);
    workers_.schedule(jobs);
}

void Streamer::adopt(Slot& slot) {
    const std::shared_ptr<Job> job = std::exchange(slot.job, nullptr);
    if (job->error) std::rethrow_exception(job->error);
    slot.mesh = std::move(job->mesh);
    slot.stale = false;
    budget_ -= static_cast<std::int64_t>(slot.mesh->bytes);
    arrivals_.push_back(slot.mesh->geometry);
    ++meshed_;
    meshingMs_ += job->ms;
}

void Streamer::finish(std::span<Slot* const> slots) {
    for (Slot* slot : slots) workers_.help(slot->job);
    for (Slot* slot : slots) {
        if (!slot->job) continue;  // it was in the list twice
        workers_.await(*slot->job);
        adopt(*slot);
    }
}

// This is all that depends on the pace of the workers. A replay waits for the groups that the recording had by now.
void Streamer::adoptFinished(bool keepsToBudget) {
    const auto finished = [&] {
        std::vector<std::size_t> indices;
        std::int64_t left = budget_;
        for (std::size_t i = 0; i < pending_.size() && (left > 0 || !keepsToBudget); ++i)
            if (const std::shared_ptr<Job>& job = pending_[i].second->job; job && job->done) {
                indices.push_back(i);
                left -= static_cast<std::int64_t>(job->mesh.bytes);
            }
        return indices;
    };
    const auto arePending = [&](const std::vector<std::size_t>& indices) {
        return std::ranges::all_of(indices,
                                   [&](std::size_t i) { return i < pending_.size() && pending_[i].second->job; });
    };
    std::vector<Slot*> slots;
    for (const std::size_t i : tape::pass("terrain", finished, arePending)) slots.push_back(pending_[i].second);
    finish(slots);
}

double Streamer::focus(Vec2 eye, double waitWithin, bool keepsToBudget) {
    workers_.requireProgress();
    noteEdits();
    visit(eye);
    schedule();
    // A group shows only once its siblings can.
    std::vector<Slot*> awaited;
    for (const Node& node : nodes_)
        if (node.needed && node.slot->job && node.parentDistance.value_or(node.distance) <= waitWithin)
            awaited.push_back(node.slot);
    finish(awaited);
    adoptFinished(keepsToBudget);

    int needed = 0, ready = 0;
    for (const Node& node : nodes_)
        if (node.needed && !node.splits) ++needed, ready += node.slot->mesh.has_value();
    return double(ready) / needed;
}

// Gives whether all of the node's ground is covered.
bool Streamer::cover(std::size_t index) {
    const Node& node = nodes_[index];
    if (!node.needed) return true;
    if (node.splits) {
        const std::size_t before = chosen_.size();
        bool whole = true;
        for (int child = 0; child < 4; ++child) whole &= cover(node.firstChild + child);
        if (whole || !node.slot->mesh) return whole;
        chosen_.resize(before);
    }
    if (node.slot->mesh) chosen_.push_back(index);
    return node.slot->mesh.has_value();
}

// Land at the rim arrives while the camera moves, and the fog hides that.
void Streamer::fillHoles(Vec2 eye) {
    std::vector<Slot*> missing;
    bool isUnderEye = false;
    for (std::size_t root = 0; root < rootCount_; ++root)
        if (const Node& node = nodes_[root]; node.distance < 0.75 * distance_ && !node.slot->mesh && !cover(root)) {
            missing.push_back(node.slot);
            isUnderEye |= node.distance == 0;
        }
    if (isUnderEye)
        focus(eye, INFINITY, true);
    else
        finish(missing);
}

std::span<const Shown> Streamer::shown() {
    chosen_.clear();
    for (std::size_t root = 0; root < rootCount_; ++root) cover(root);
    std::vector<Slot*> stale;
    for (const std::size_t index : chosen_)
        if (nodes_[index].slot->stale) stale.push_back(nodes_[index].slot);
    finish(stale);

    for (const std::size_t index : chosen_) nodes_[index].chosen = true;
    shown_.clear();
    for (const std::size_t index : chosen_) {
        const Node& node = nodes_[index];
        unsigned seams = 0;
        for (int side = 0; side < 4; ++side)
            if (!isChosen({node.key.x + sideSteps[side][0], node.key.z + sideSteps[side][1], node.key.level}))
                seams |= 1U << side;
        shown_.push_back({node.key, &*node.slot->mesh, node.distance, seams});
    }
    return shown_;
}

bool Streamer::isChosen(const Key& key) const {
    int below = topLevel_ - key.level;
    const Key &first = nodes_[0].key, &last = nodes_[rootCount_ - 1].key;
    const int x = key.x >> below, z = key.z >> below;
    if (x < first.x || x > last.x || z < first.z || z > last.z) return false;
    const Node* node = &nodes_[(z - first.z) * (last.x - first.x + 1) + x - first.x];
    while (below-- > 0) {
        if (!node->splits) return false;
        node = &nodes_[node->firstChild + (key.x >> below & 1) + 2 * std::size_t(key.z >> below & 1)];
    }
    return node->chosen;
}

std::vector<std::shared_ptr<draw::Geometry>> Streamer::takeArrivals() {
    std::vector<std::shared_ptr<draw::Geometry>> live;
    for (const auto& arrival : std::exchange(arrivals_, {}))
        if (auto geometry = arrival.lock()) live.push_back(std::move(geometry));
    return live;
}

void Streamer::addStats(Stats& stats) const {
    for (const auto& [key, slot] : slots_) {
        stats.groups += slot.mesh.has_value();
        stats.pending += !slot.mesh;
        if (slot.mesh) stats.bytes += slot.mesh->bytes;
    }
    stats.meshedGroups = meshed_;
    stats.meshingMs = tape::pass("terrain time", [&] { return meshingMs_; });
}

}  // namespace corsac::terrain
