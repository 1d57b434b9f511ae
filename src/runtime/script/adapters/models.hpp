#pragma once

// Lua counts nodes and morph targets from 1, and takes positions as one flat list.

#include "script/wire.hpp"

#include <corsac/model.hpp>

namespace corsac::wire {

template <>
inline void readChoice<Text>(Reader& in, NameOrIndex& to) {
    to = in.text();
}

template <>
inline void readChoice<Integer>(Reader& in, NameOrIndex& to) {
    to = static_cast<int>(in.number());
    to.first = 1;
}

}  // namespace corsac::wire

namespace corsac::script {

struct FlatTriangles {
    explicit FlatTriangles(Triangles triangles) : indices(std::move(triangles.indices)) {
        positions.reserve(3 * triangles.positions.size());
        for (const auto& [x, y, z] : triangles.positions) positions.insert(positions.end(), {x, y, z});
    }

    std::vector<double> positions;
    std::vector<std::uint32_t> indices;
};

inline ModelNode modelNode(const Model& model, NameOrIndex node) {
    ModelNode found = model.node(node);
    ++found.index;
    return found;
}

inline std::size_t nodeCount(const Pose& pose) { return pose.model().nodes().size(); }

inline void setScale(Pose& pose, NameOrIndex node, double x, std::optional<double> y, std::optional<double> z) {
    pose.setScale(node, {x, y.value_or(x), z.value_or(x)});
}

// The generator chooses among overloads by the names of their parameters, which these share.

inline void attachModel(Pose& pose, NameOrIndex node, const Model& thing, const AttachOptions& options) {
    pose.attach(node, thing, options);
}

inline void attachPose(Pose& pose, NameOrIndex node, const Pose& thing, const AttachOptions& options) {
    pose.attach(node, thing, options);
}

inline void attachMesh(Pose& pose, NameOrIndex node, const Mesh& thing, const AttachOptions& options) {
    pose.attach(node, thing, options);
}

inline FlatTriangles modelTriangles(const Model& model, const std::optional<NameOrIndex>& node = {}) {
    return FlatTriangles(model.triangles(node));
}

inline FlatTriangles poseTriangles(const Pose& pose, const std::optional<NameOrIndex>& node = {}) {
    return FlatTriangles(pose.triangles(node));
}

inline FlatTriangles meshTriangles(const Mesh& mesh) { return FlatTriangles(trianglesOf(mesh)); }

}  // namespace corsac::script
