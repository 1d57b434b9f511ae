#include "model/shape.hpp"

#include <algorithm>

namespace corsac::model {

void JointBoxes::add(std::size_t joint, const Box& box) {
    if (joint >= boxes_.size()) boxes_.resize(joint + 1);
    if (boxes_[joint].isEmpty()) used_.push_back(joint);
    boxes_[joint].add(box);
}

void JointBoxes::moveTo(std::vector<JointBox>& list) {
    std::ranges::sort(used_);
    for (const std::size_t joint : used_) {
        const Box box = std::exchange(boxes_[joint], {});
        list.push_back({box.middle(), box.half(), joint});
    }
    used_.clear();
}

Box boxAround(std::span<const JointBox> boxes, std::span<const Mat4> joints) {
    Box whole;
    for (const auto& [middle, half, joint] : boxes) whole.add(middle, half, matrixOf(joints[joint]));
    return whole;
}

Shape::Shape(const ModelData::Primitive& primitive)
    : positions(primitive.vertices.size() / 8), indices(primitive.indices), joints(primitive.joints),
      weights(primitive.weights) {
    JointBoxes pulls;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        std::copy_n(&primitive.vertices[8 * i], 3, positions[i].begin());
        box.add(lanesOf(positions[i]));
        if (!joints.empty()) addPulls(i, pulls);
    }
    pulls.moveTo(jointBoxes);
    for (const ModelData::Target& from : primitive.targets) {
        Target& target = targets.emplace_back();
        target.offsets.reserve(from.size());
        for (const ModelData::Offset& offset : from) {
            target.offsets.emplace_back(offset.vertex, offset.position);
            target.reach.add(lanesOf(offset.position));
        }
    }
}

void Shape::addPulls(std::size_t vertex, JointBoxes& boxes) const {
    const Floats point = lanesOf(positions[vertex]);
    for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i)
        if (weights[i] > 0) boxes.add(joints[i], {point, point});
}

bool Shape::isMorphedBy(std::span<const float> morphWeights) const {
    for (std::size_t i = 0; i < targets.size(); ++i)
        if (morphWeights[i] != 0 && !targets[i].offsets.empty()) return true;
    return false;
}

Box Shape::reachOf(std::span<const float> morphWeights) const {
    Box reach{Floats{}, Floats{}};
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const Floats a = targets[i].reach.min * morphWeights[i], b = targets[i].reach.max * morphWeights[i];
        reach.min += lower(a, b), reach.max += higher(a, b);
    }
    return reach;
}

std::vector<Shape::Point> Shape::morphed(std::span<const float> morphWeights) const {
    std::vector<Point> moved = positions;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const float weight = morphWeights[i];
        if (weight == 0) continue;
        for (const auto& [vertex, offset] : targets[i].offsets)
            for (int axis = 0; axis < 3; ++axis) moved[vertex][axis] += offset[axis] * weight;
    }
    return moved;
}

}  // namespace corsac::model
