#include "model/crowd.hpp"

#include "base/parallel.hpp"

namespace corsac::model {
namespace {

// Fewer are not worth waking a worker for.
constexpr std::size_t nodesPerWorker = 1500;

template <class Item>
void prefetchAll(const Item* items, std::size_t count) {
    for (std::size_t byte = 0; byte < count * sizeof(Item); byte += 64) draw::prefetch(items, byte);
}

// The poses that the last frame drew, and those that this one has drawn so far.
class Crowd {
public:
    void add(const std::shared_ptr<PoseState>& pose, std::uint64_t frame) {
        if (std::exchange(frame_, frame) != frame) solveStale();
        if (std::exchange(pose->drawnIn, frame) == frame) return;
        pose->settlesEarly = pose->changes == pose->changesAtFirstDraw;
        drawn_.push_back(pose);

        // Games mostly draw in the same order as before. Another core has the next pose's joints, and is slow to ask.
        const std::size_t next = std::size_t{pose->placeInCrowd} + 1;
        if (next < solved_.size()) prefetchAll(solved_[next].joints, std::min(solved_[next].count, mostPrefetched));
        if (next + 1 < solved_.size()) prefetchAll(solved_[next + 1].pose, 1);
    }

private:
    // Only addresses, since the pose may be gone.
    struct Solved {
        const PoseState* pose;
        const Mat4* joints;
        std::size_t count;
    };
    static constexpr std::size_t mostPrefetched = 128;

    void solveStale() {
        std::vector<std::shared_ptr<PoseState>> stale;
        std::size_t nodes = 0;
        solved_.clear();
        for (const std::weak_ptr<PoseState>& known : drawn_) {
            std::shared_ptr<PoseState> pose = known.lock();
            if (!pose) continue;
            pose->changesAtFirstDraw = pose->changes;
            if (!pose->settlesEarly || pose->isSolved() || !pose->isCurrent()) continue;
            pose->settlesEarly = false;  // so that it is not listed twice
            pose->placeInCrowd = stale.size();
            nodes += pose->rig().nodeCount();
            solved_.push_back({pose.get(), pose->own.joints.data(), pose->own.joints.size()});
            stale.push_back(std::move(pose));
        }
        drawn_.clear();
        if (nodes < 2 * nodesPerWorker) return;
        parallelFor(stale.size(), stale.size() * nodesPerWorker / nodes + 1, [&](std::size_t first, std::size_t end) {
            for (; first < end; ++first) stale[first]->posture();
        });
    }

    std::uint64_t frame_ = 0;
    std::vector<std::weak_ptr<PoseState>> drawn_;
    std::vector<Solved> solved_;
};

}  // namespace

void solveCrowd(const std::shared_ptr<PoseState>& pose, std::uint64_t frame) {
    static thread_local Crowd crowd;
    crowd.add(pose, frame);
}

}  // namespace corsac::model
