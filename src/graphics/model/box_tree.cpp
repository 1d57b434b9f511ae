#include "model/box_tree.hpp"

#include "base/parallel.hpp"

#include <algorithm>

namespace corsac::model {
namespace {

using Node = BoxTree::Node;

// Some boxes, and the node that will hold them.
struct Branch {
    std::uint32_t node, first, end, depth;
};

// Sorts boxes into branches. Each box carries its number in the last lanes, as two halves that floats hold exactly.
class Splitter {
public:
    Splitter(std::span<Box> boxes, std::size_t leafSize) : boxes_(boxes), leafSize_(leafSize) {}

    // Splits it all the way down, but leaves branches of up to `deferredSize` in `deferred`.
    void grow(const Branch& trunk, std::vector<Node>& nodes, std::size_t deferredSize = 0,
              std::vector<Branch>* deferred = nullptr) const {
        for (std::vector<Branch> open{trunk}; !open.empty();) {
            const Branch branch = open.back();
            open.pop_back();
            const std::uint32_t count = branch.end - branch.first;
            if (deferred && count <= deferredSize) {
                deferred->push_back(branch);
                continue;
            }
            const std::span<Box> boxes = boxes_.subspan(branch.first, count);
            Box whole, middles;
            for (const Box& box : boxes) whole.add(box), middles.add(box.middle());
            Node& node = nodes[branch.node];
            node.setBox(whole);
            node.first = branch.first, node.count = count;
            if (count <= leafSize_) continue;
            const auto children = static_cast<std::uint32_t>(nodes.size());
            node.first = children, node.count = 0;
            nodes.resize(children + 2);
            const std::uint32_t middle = branch.first + split(boxes, middles, branch.depth);
            open.push_back({children + 1, middle, branch.end, branch.depth + 1});
            open.push_back({children, branch.first, middle, branch.depth + 1});
        }
    }

private:
    static constexpr int binCount = 12;

    static double areaOf(const Box& box) {
        const glm::dvec3 half = precise(box.half());
        return half.x * half.y + half.y * half.z + half.z * half.x;
    }

    // Gives how many come first, which is neither none nor all.
    static std::uint32_t split(std::span<Box> boxes, const Box& middles, std::size_t depth) {
        const Floats half = middles.half();
        const int axis = half[0] >= std::max(half[1], half[2]) ? 0 : half[1] >= half[2] ? 1 : 2;
        const float low = middles.min[axis], scale = 0.4999F * binCount / half[axis];
        // Halving takes any count to a leaf within 32 more levels.
        if (boxes.size() > binCount && depth + 32 < BoxTree::maxDepth && std::isnormal(scale) && half[axis] < 1e37F) {
            const auto binOf = [&](const Box& box) {
                return std::min(static_cast<int>((box.middle()[axis] - low) * scale), binCount - 1);
            };
            if (const int cut = cheapestCut(boxes, binOf); cut > 0)
                return std::partition(boxes.begin(), boxes.end(), [&](const Box& box) { return binOf(box) < cut; }) -
                       boxes.begin();
        }
        std::nth_element(boxes.begin(), boxes.begin() + std::ssize(boxes) / 2, boxes.end(),
                         [&](const Box& a, const Box& b) { return a.middle()[axis] < b.middle()[axis]; });
        return boxes.size() / 2;
    }

    // The first bin of the second branch, or 0 if all are in one.
    static int cheapestCut(std::span<const Box> boxes, const auto& binOf) {
        std::array<Box, binCount> bins;
        std::array<std::size_t, binCount> counts{};
        for (const Box& box : boxes) {
            const int bin = binOf(box);
            bins[bin].add(box), ++counts[bin];
        }
        std::array<double, binCount> areasFrom{};
        Box before, after;
        for (int bin = binCount - 1; bin > 0; --bin) after.add(bins[bin]), areasFrom[bin] = areaOf(after);
        int best = 0;
        double least = INFINITY;
        std::size_t count = 0;
        for (int bin = 1; bin < binCount; ++bin) {
            before.add(bins[bin - 1]), count += counts[bin - 1];
            if (count == 0 || count == boxes.size()) continue;
            const double cost = areaOf(before) * double(count) + areasFrom[bin] * double(boxes.size() - count);
            if (cost < least) least = cost, best = bin;
        }
        return best;
    }

    std::span<Box> boxes_;
    std::size_t leafSize_;
};

}  // namespace

BoxRay::BoxRay(const glm::dvec3& origin, const glm::dvec3& direction, const Box& whole)
    : perLength_(1 / glm::length(direction)) {
    const glm::dvec3 step = direction * perLength_;
    const double approach =
        glm::dot(precise(whole.middle()) - origin, step) - 1.01 * glm::length(precise(whole.half()));
    const double skipped = std::max(approach, 0.0);
    skipped_ = skipped * perLength_;
    const Floats start = lanesOf(glm::clamp(origin + step * skipped, -1e37, 1e37));
    const float slack = 4e-6F * largest(higher(magnitude(whole.min), magnitude(whole.max))) + 1e-30F;
    forLow_ = start + slack, forHigh_ = start - slack;
    for (int axis = 0; axis < 3; ++axis) perStep_[axis] = float(std::clamp(1 / step[axis], -1e30, 1e30));
}

void Node::setBox(const Box& box) {
    min = {box.min[0], box.min[1], box.min[2]};
    max = {box.max[0], box.max[1], box.max[2]};
}

BoxTree::BoxTree(std::vector<Box> boxes, std::size_t leafSize) : nodes(1), order(boxes.size()) {
    const auto count = static_cast<std::uint32_t>(boxes.size());
    for (std::uint32_t i = 0; i < count; ++i) boxes[i].min[3] = float(i & 0xffff), boxes[i].max[3] = float(i >> 16);

    // The top is split here, and each branch below it by a worker.
    const Splitter splitter(boxes, leafSize);
    std::vector<Branch> branches;
    splitter.grow({0, 0, count, 0}, nodes, std::max(count / 16, 8192U), &branches);
    std::vector<std::vector<Node>> grown(branches.size(), std::vector<Node>(1));
    parallelFor(branches.size(), 1, [&](std::size_t first, std::size_t end) {
        for (; first < end; ++first)
            splitter.grow({0, branches[first].first, branches[first].end, branches[first].depth}, grown[first]);
    });
    std::size_t total = nodes.size();
    for (const std::vector<Node>& branch : grown) total += branch.size() - 1;
    nodes.reserve(total);
    for (std::size_t i = 0; i < branches.size(); ++i) {
        for (Node& node : grown[i])
            if (node.count == 0) node.first += nodes.size() - 1;
        nodes[branches[i].node] = grown[i][0];
        nodes.insert(nodes.end(), grown[i].begin() + 1, grown[i].end());
    }
    for (std::uint32_t i = 0; i < count; ++i)
        order[i] = static_cast<std::uint32_t>(boxes[i].min[3]) | static_cast<std::uint32_t>(boxes[i].max[3]) << 16;
}

void BoxTree::refit(std::span<const Box> boxes, std::vector<Node>& fitted) const {
    fitted = nodes;
    for (std::size_t i = fitted.size(); i-- > 0;) {
        Node& node = fitted[i];
        Box box;
        for (std::uint32_t k = 0; k < node.count; ++k) box.add(boxes[order[node.first + k]]);
        if (node.count == 0) box = fitted[node.first].box(), box.add(fitted[node.first + 1].box());
        node.setBox(box);
    }
}

}  // namespace corsac::model
