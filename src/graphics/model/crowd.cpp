#include "model/crowd.hpp"

#include "base/parallel.hpp"

namespace corsac::model {
namespace {

// Fewer are not worth waking a worker for.
constexpr std::size_t nodesPerWorker = 1500;

void solveStale(std::span<const std::weak_ptr<PoseState>> drawn) {
    std::vector<std::shared_ptr<PoseState>> stale;
    std::size_t nodes = 0;
    for (const std::weak_ptr<PoseState>& known : drawn) {
        std::shared_ptr<PoseState> pose = known.lock();
        if (!pose) continue;
        pose->changesAtFirstDraw = pose->changes;
        if (!pose->settlesEarly || pose->isSolved() || !pose->isCurrent()) continue;
        pose->settlesEarly = false;  // so that it is not listed twice
        nodes += pose->rig().nodeCount();
        stale.push_back(std::move(pose));
    }
    if (nodes < 2 * nodesPerWorker) return;
    parallelFor(stale.size(), stale.size() * nodesPerWorker / nodes + 1, [&](std::size_t first, std::size_t end) {
        for (; first < end; ++first) stale[first]->posture();
    });
}

}  // namespace

void solveCrowd(const std::shared_ptr<PoseState>& pose, std::uint64_t frame) {
    static thread_local std::vector<std::weak_ptr<PoseState>> drawn;
    static thread_local std::uint64_t lastFrame = 0;
    if (std::exchange(lastFrame, frame) != frame) {
        solveStale(drawn);
        drawn.clear();
    }
    if (std::exchange(pose->drawnIn, frame) == frame) return;
    pose->settlesEarly = pose->changes == pose->changesAtFirstDraw;
    drawn.push_back(pose);
}

}  // namespace corsac::model
