// Where the nodes and triangles of a model or a pose are.

#include "model/arguments.hpp"
#include "model/pose_state.hpp"

namespace corsac {
namespace model {
namespace {

Affine placeOfNode(const Pose& handle, const NameOrIndex& node, const char* call) {
    PoseState& pose = live(handle, call);
    const int index = nodeOf(*pose.model, node, call);
    const Affine inModel = precise(postureOf(pose, call).nodes[index]);
    return pose.placement ? *pose.placement * inModel : inModel;
}

void addTriangles(const Rig& rig, const ModelData::Part& part, const Posture& posture, const Affine& placement,
                  Triangles& out) {
    const Shape& shape = rig.shapes[part.primitive];
    const bool isSkinned = part.skin != ModelData::none;
    const auto joints = isSkinned ? rig.jointsOf(part.skin, posture) : std::span<const Mat4>();
    const auto first = static_cast<std::uint32_t>(out.positions.size());
    Affine matrix = placement * precise(posture.nodes[part.node]);
    for (std::size_t i = 0; const auto& [x, y, z] : shape.morphed(rig.weightsOf(part.node, posture))) {
        if (isSkinned) matrix = placement * precise(shape.skinOf(i++, joints));
        out.positions.push_back(vectorOf(matrix.apply({x, y, z})));
    }
    // The file's reader has rewound the faces whose strongest joint is mirrored at rest.
    const auto mirrors = [](const Mat4& by) { return glm::determinant(precise(by).axes) < 0; };
    const auto isMirrored = [&](std::size_t vertex) {
        if (!isSkinned) return mirrors(posture.nodes[part.node]);
        const std::size_t joint = shape.joints[4 * vertex];
        return mirrors(joints[joint]) != mirrors(rig.jointsOf(part.skin, rig.restPosture)[joint]);
    };
    for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
        const std::size_t flip = isMirrored(shape.indices[i]) ? 1 : 0;
        for (const std::size_t corner : {i, i + 1 + flip, i + 2 - flip})
            out.indices.push_back(first + shape.indices[corner]);
    }
}

Triangles trianglesIn(const ModelState& model, const Posture& posture, const Affine& placement,
                      const std::optional<NameOrIndex>& node, const char* call) {
    const Rig& rig = *model.rig;
    std::vector<bool> wanted(rig.nodeCount(), !node);
    if (node) {
        const int top = nodeOf(model, *node, call);
        for (int i = top; i < rig.nodeCount(); ++i)
            wanted[i] = i == top || (rig.parentOf(i) != ModelData::none && wanted[rig.parentOf(i)]);
    }
    Triangles out;
    for (const ModelData::Part& part : rig.parts)
        if (wanted[part.node] && !posture.isHidden(part.node)) addTriangles(rig, part, posture, placement, out);
    return out;
}

struct CheckedRay {
    CheckedRay(const Vec3& from, const Vec3& towards, double reach, const char* call)
        : origin(point(from, call, "origin")), direction(heading(towards, call, "direction")),
          distance(std::min(reach, 1e30)) {
        if (!(reach >= 0)) fail("{}: distance is {}; pass 0 or more", call, reach);
    }

    // `fit` is passed the ray in the model's coordinates. It gives the posture's RayIndex::Fit, or null for a miss.
    std::optional<ModelHit> cast(const ModelState& model, const Posture& posture, const Affine& placement,
                                 const auto& fit) const {
        if (!placement.hasInverse()) return std::nullopt;
        const glm::dmat3 inverse = glm::inverse(placement.axes);
        const glm::dvec3 start = inverse * (origin - placement.offset), way = inverse * direction;
        const RayIndex::Fit* fitted = fit(start, way);
        const auto hit = fitted ? model.rays->cast(posture, *fitted, start, way, distance) : std::nullopt;
        if (!hit) return std::nullopt;
        const glm::dvec3 normal = glm::normalize(placement.axes * hit->normal);
        const Names& names = model.rig->nodeNames;
        return ModelHit{vectorOf(origin + direction * hit->distance),
                        vectorOf(glm::dot(normal, direction) > 0 ? 0.0 - normal : normal), hit->distance,
                        names[hit->node], hit->joint < 0 ? std::nullopt : std::optional(names[hit->joint])};
    }

    glm::dvec3 origin, direction;
    double distance;
};

Box boxOfPosture(const Rig& rig, const Posture& posture) {
    Box whole;
    for (const ModelData::Part& part : rig.parts)
        if (!posture.isHidden(part.node)) whole.add(rig.boundsOf(part, posture));
    return whole;
}

}  // namespace
}  // namespace model

using namespace model;

Vec3 Pose::position(NameOrIndex node) const { return vectorOf(placeOfNode(*this, node, "pose:position").offset); }
Mat4 Pose::matrix(NameOrIndex node) const { return mat4Of(placeOfNode(*this, node, "pose:matrix")); }
Model Pose::model() const { return Model(live(*this, "pose:model").model); }

Rotation Pose::rotation(NameOrIndex node) const {
    glm::dquat turn = rotationOf(placeOfNode(*this, node, "pose:rotation").axes);
    if (turn.w < 0) turn = -turn;
    const double sine = std::hypot(turn.x, turn.y, turn.z);
    if (!(sine > 0)) return {};
    return {2 * std::atan2(sine, turn.w), Vec3{turn.x, turn.y, turn.z} / sine};
}

Bounds Pose::bounds() const {
    PoseState& pose = live(*this, "pose:bounds");
    Box box = boxOfPosture(pose.rig(), postureOf(pose, "pose:bounds"));
    if (box.isEmpty()) box = {Floats{}, Floats{}};
    if (!pose.placement) return boundsOf(box);
    const glm::dmat3& axes = pose.placement->axes;
    const glm::dvec3 middle = pose.placement->apply(precise(box.middle()));
    const glm::dvec3 half = glm::dmat3(glm::abs(axes[0]), glm::abs(axes[1]), glm::abs(axes[2])) * precise(box.half());
    return {vectorOf(middle - half), vectorOf(middle + half)};
}

Triangles Model::triangles(const std::optional<NameOrIndex>& node) const {
    const ModelState& state = live(*this, "model:triangles");
    return trianglesIn(state, state.rig->restPosture, {}, node, "model:triangles");
}

Triangles Pose::triangles(const std::optional<NameOrIndex>& node) const {
    constexpr const char* call = "pose:triangles";
    PoseState& pose = live(*this, call);
    return trianglesIn(*pose.model, postureOf(pose, call), pose.placement.value_or(Affine{}), node, call);
}

void Model::prepareRays() const { live(*this, "model:prepareRays").rays->prepare(); }

std::optional<ModelHit> Model::raycast(const Vec3& origin, const Vec3& direction, double distance) const {
    const ModelState& state = live(*this, "model:raycast");
    return CheckedRay(origin, direction, distance, "model:raycast")
        .cast(state, state.rig->restPosture, {}, [&](const auto&, const auto&) { return &state.rays->restFit(); });
}

std::optional<ModelHit> Pose::raycast(const Vec3& origin, const Vec3& direction, double distance) const {
    PoseState& pose = live(*this, "pose:raycast");
    const CheckedRay ray(origin, direction, distance, "pose:raycast");
    const Posture& posture = postureOf(pose, "pose:raycast");
    const auto fit = [&](const glm::dvec3& start, const glm::dvec3& way) -> const RayIndex::Fit* {
        if (pose.isAtRest) return &pose.model->rays->restFit();
        if (pose.fittedAt == pose.changes) return &pose.fit;
        // Most rays at a crowd miss most of it by far.
        if (pose.boxedAt != pose.changes) pose.box = boxOfPosture(pose.rig(), posture), pose.boxedAt = pose.changes;
        if (pose.box.isEmpty() || BoxRay(start, way, pose.box).entry(pose.box.min, pose.box.max) > ray.distance)
            return nullptr;
        pose.model->rays->fit(posture, pose.fit);
        pose.fittedAt = pose.changes;
        return &pose.fit;
    };
    return ray.cast(*pose.model, posture, pose.placement.value_or(Affine{}), fit);
}

}  // namespace corsac
