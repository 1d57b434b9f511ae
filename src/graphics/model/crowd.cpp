#include "model/crowd.hpp"

#include "base/parallel.hpp"
#include "frame/deformation.hpp"
#include "frame/limits.hpp"

namespace corsac::model {
namespace {

// Fewer are not worth waking a worker for.
constexpr std::size_t nodesPerWorker = 1500;
// Joints that go into a frame early count against its limit, even if their pose is then not drawn.
constexpr std::size_t mostEarlyJoints = draw::maxJoints / 8;

// The poses that the last frame drew, and those that this one has drawn so far.
class Crowd {
public:
    void add(const std::shared_ptr<PoseState>& pose, draw::Frame& frame) {
        if (std::exchange(frame_, frame.stamp) != frame.stamp) solveStale(frame);
        if (std::exchange(pose->drawnIn, frame.stamp) == frame.stamp) return;
        pose->settlesEarly = pose->changes == pose->changesAtFirstDraw;
        drawn_.push_back(pose);
    }

private:
    void solveStale(draw::Frame& frame) {
        std::vector<std::shared_ptr<PoseState>> stale;
        stale.reserve(drawn_.size());
        std::size_t nodes = 0;
        for (const std::weak_ptr<PoseState>& known : drawn_) {
            std::shared_ptr<PoseState> pose = known.lock();
            if (!pose) continue;
            pose->changesAtFirstDraw = pose->changes;
            if (!pose->settlesEarly || pose->isSolved() || !pose->isCurrent()) continue;
            pose->settlesEarly = false;  // so that it is not listed twice
            nodes += pose->rig().nodeCount();
            stale.push_back(std::move(pose));
        }
        drawn_.clear();
        if (nodes < 2 * nodesPerWorker) return;

        std::size_t joints = frame.joints.size(), early = 0;
        for (; early < stale.size() && joints < mostEarlyJoints; ++early) {
            stale[early]->firstJoint = joints;
            joints += stale[early]->rig().restPosture.joints.size();
        }
        frame.joints.resize(joints);
        parallelFor(stale.size(), stale.size() * nodesPerWorker / nodes + 1, [&](std::size_t first, std::size_t end) {
            for (; first < end; ++first) {
                PoseState& pose = *stale[first];
                const Posture& posture = pose.posture();
                if (first >= early) continue;
                draw::writeJoints(posture.joints, frame.joints.data() + pose.firstJoint);
                pose.jointsIn = frame.stamp, pose.changesInFrame = pose.changes;
            }
        });
    }

    std::uint64_t frame_ = 0;
    std::vector<std::weak_ptr<PoseState>> drawn_;
};

}  // namespace

std::optional<std::uint32_t> solveCrowd(const std::shared_ptr<PoseState>& pose, draw::Frame& frame) {
    static thread_local Crowd crowd;
    crowd.add(pose, frame);
    const bool isInFrame = pose->jointsIn == frame.stamp && pose->changesInFrame == pose->changes;
    return isInFrame ? std::optional(pose->firstJoint) : std::nullopt;
}

}  // namespace corsac::model
