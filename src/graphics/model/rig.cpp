#include "model/rig.hpp"

#include <glm/common.hpp>
#include <glm/mat4x4.hpp>

#include <bit>
#include <cmath>

namespace corsac::model {
namespace {

Mat4 matrixOf(const Transform& transform) {
    const auto& [move, q, scale] = transform;
    const float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    return std::bit_cast<Mat4>(
        glm::mat4{glm::vec4(1 - y * q.y - z * q.z, x * q.y + z * q.w, x * q.z - y * q.w, 0) * scale.x,
                  glm::vec4(x * q.y - z * q.w, 1 - x * q.x - z * q.z, y * q.z + x * q.w, 0) * scale.y,
                  glm::vec4(x * q.z + y * q.w, y * q.z - x * q.w, 1 - x * q.x - y * q.y, 0) * scale.z,
                  glm::vec4(move.x, move.y, move.z, 1)});
}

// a * b, where the last row of each is 0, 0, 0, 1. Written so that the compiler works on a column at a time.
[[gnu::always_inline]] inline Mat4 compose(const Mat4& a, const Mat4& b) {
    Mat4 product;
#pragma GCC unroll 4
    for (int column = 0; column < 16; column += 4) {
        for (int row = 0; row < 4; ++row) {
            const float turned =
                a.m[row] * b.m[column] + a.m[4 + row] * b.m[column + 1] + a.m[8 + row] * b.m[column + 2];
            product.m[column + row] = column == 12 ? turned + a.m[12 + row] : turned;
        }
    }
    return product;
}

glm::mat4 toGlm(const Mat4& matrix) { return std::bit_cast<glm::mat4>(matrix); }

glm::vec4 sizeOf(const Mat4& matrix) {
    const glm::mat4 columns = toGlm(matrix);
    return columns[0] * columns[0] + columns[1] * columns[1] + columns[2] * columns[2] + columns[3] * columns[3];
}

glm::vec3 positionOf(const ModelData::Primitive& primitive, std::size_t vertex) {
    const float* numbers = &primitive.vertices[8 * vertex];
    return {numbers[0], numbers[1], numbers[2]};
}

}  // namespace

void Box::add(glm::vec3 point) {
    min = glm::min(point, min);
    max = glm::max(point, max);
}

void Box::add(const Box& box, const Mat4& by) {
    const glm::mat4 matrix = toGlm(by);
    const glm::vec3 half = box.max * 0.5F - box.min * 0.5F, middle = box.min + half;
    const glm::vec3 centre = matrix[0] * middle.x + matrix[1] * middle.y + matrix[2] * middle.z + matrix[3];
    const glm::vec3 reach = glm::abs(matrix[0]) * half.x + glm::abs(matrix[1]) * half.y + glm::abs(matrix[2]) * half.z;
    add(centre - reach);
    add(centre + reach);
}

Rig::Rig(const ModelData& model) : parts(model.parts), clips(model.clips) {
    for (const ModelData::Node& node : model.nodes) {
        nodes_.push_back({node.parent, node.matrix});
        rest.push_back({glm::vec4(std::bit_cast<glm::vec3>(node.translation), 0),
                        std::bit_cast<glm::vec4>(node.rotation), glm::vec4(std::bit_cast<glm::vec3>(node.scale), 0)});
    }
    for (const ModelData::Skin& skin : model.skins) {
        firstJoints_.push_back(joints_.size());
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            joints_.push_back({skin.joints[i], skin.inverseBinds[i]});
        }
    }
    firstJoints_.push_back(joints_.size());
    for (const ModelData::Primitive& primitive : model.primitives) {
        extents_.push_back(extentOf(primitive));
        Shape& shape = shapes.emplace_back(Shape{{}, primitive.indices, primitive.joints, primitive.weights});
        shape.positions.resize(primitive.vertices.size() / 8);
        for (std::size_t i = 0; i < shape.positions.size(); ++i) shape.positions[i] = positionOf(primitive, i);
    }

    restPosture.nodes.resize(nodes_.size());
    restPosture.joints.resize(joints_.size());
    solve(rest, restPosture);
    for (const ModelData::Part& part : parts) addRestBounds(part, model.primitives[part.primitive]);
}

Rig::Extent Rig::extentOf(const ModelData::Primitive& primitive) {
    Extent extent;
    for (std::size_t i = 0; i < primitive.vertices.size() / 8; ++i) extent.whole.add(positionOf(primitive, i));
    std::vector<Box> boxes;
    for (std::size_t i = 0; i < primitive.joints.size(); ++i) {
        const std::size_t joint = primitive.joints[i];
        if (joint >= boxes.size()) boxes.resize(joint + 1);
        boxes[joint].add(positionOf(primitive, i / 4));
    }
    for (std::size_t joint = 0; joint < boxes.size(); ++joint) {
        if (boxes[joint].min.x <= boxes[joint].max.x) extent.byJoint.emplace_back(joint, boxes[joint]);
    }
    return extent;
}

void Rig::addRestBounds(const ModelData::Part& part, const ModelData::Primitive& primitive) {
    for (std::size_t vertex = 0; vertex < primitive.vertices.size() / 8; ++vertex) {
        const glm::vec4 position(positionOf(primitive, vertex), 1);
        if (part.skin == ModelData::none) {
            restBounds.add(toGlm(restPosture.nodes[part.node]) * position);
            continue;
        }
        glm::vec4 sum(0);
        for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
            sum += toGlm(jointsOf(part.skin, restPosture)[primitive.joints[i]]) * position * primitive.weights[i];
        }
        restBounds.add(sum);
    }
}

void Rig::solve(std::span<const Transform> transforms, Posture& posture) const {
    glm::vec4 squares(0);
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        const Node& node = nodes_[i];
        const Mat4 local = node.matrix ? *node.matrix : matrixOf(transforms[i]);
        posture.nodes[i] = node.parent == ModelData::none ? local : compose(posture.nodes[node.parent], local);
        squares += sizeOf(posture.nodes[i]);
    }
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        posture.joints[i] = compose(posture.nodes[joints_[i].node], joints_[i].inverseBind);
        squares += sizeOf(posture.joints[i]);
    }
    posture.usable = squares.x + squares.y + squares.z < 1e30F;
}

std::span<const Mat4> Rig::jointsOf(int skin, const Posture& posture) const {
    return std::span(posture.joints).subspan(firstJoints_[skin], firstJoints_[skin + 1] - firstJoints_[skin]);
}

Box Rig::boundsOf(const ModelData::Part& part, const Posture& posture) const {
    const Extent& extent = extents_[part.primitive];
    Box box;
    if (part.skin == ModelData::none) {
        box.add(extent.whole, posture.nodes[part.node]);
        return box;
    }
    // A skinned vertex is a weighted mean of where its joints would put it, so it lies among their boxes.
    const std::span<const Mat4> joints = jointsOf(part.skin, posture);
    for (const auto& [joint, pulled] : extent.byJoint) box.add(pulled, joints[joint]);
    return box;
}

}  // namespace corsac::model
