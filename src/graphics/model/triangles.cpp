#include "model/state.hpp"

#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <bit>

namespace corsac {
namespace model {
namespace {

glm::dmat4 preciseOf(const Mat4& matrix) { return glm::dmat4(std::bit_cast<glm::mat4>(matrix)); }

Triangles trianglesIn(const ModelState& model, const Posture& posture, const std::optional<NameOrIndex>& node,
                      const char* call) {
    const Rig& rig = *model.rig;
    std::vector<bool> wanted(rig.rest.size(), !node);
    if (node) {
        const int top = nodeOf(model, *node, call);
        for (int i = top; i < std::ssize(wanted); ++i)
            wanted[i] = i == top || (rig.parentOf(i) != ModelData::none && wanted[rig.parentOf(i)]);
    }
    Triangles out;
    for (const ModelData::Part& part : rig.parts) {
        if (!wanted[part.node]) continue;
        const Shape& shape = rig.shapes[part.primitive];
        const bool skinned = part.skin != ModelData::none;
        const std::span<const Mat4> joints = skinned ? rig.jointsOf(part.skin, posture) : std::span<const Mat4>();
        const auto first = static_cast<std::uint32_t>(out.positions.size());
        glm::dmat4 matrix = preciseOf(posture.nodes[part.node]);
        for (std::size_t i = 0; i < shape.positions.size(); ++i) {
            if (skinned) matrix = glm::dmat4(0);
            for (std::size_t k = 4 * i; skinned && k < 4 * i + 4; ++k)
                matrix += preciseOf(joints[shape.joints[k]]) * double{shape.weights[k]};
            const glm::dvec4 at = matrix * glm::dvec4(shape.positions[i], 1);
            out.positions.push_back({at.x, at.y, at.z});
        }
        const std::size_t flip = glm::determinant(glm::dmat3(matrix)) < 0;
        for (std::size_t i = 0; i < shape.indices.size(); i += 3)
            for (const std::size_t corner : {i, i + 1 + flip, i + 2 - flip})
                out.indices.push_back(first + shape.indices[corner]);
    }
    return out;
}

}  // namespace
}  // namespace model

Triangles Model::triangles(const std::optional<NameOrIndex>& node) const {
    const model::ModelState& state = model::live(*this, "model:triangles");
    return model::trianglesIn(state, state.rig->restPosture, node, "model:triangles");
}

Triangles Pose::triangles(const std::optional<NameOrIndex>& node) const {
    model::PoseState& pose = model::live(*this, "pose:triangles");
    return model::trianglesIn(*pose.model, model::postureOf(pose, "pose:triangles"), node, "pose:triangles");
}

}  // namespace corsac
