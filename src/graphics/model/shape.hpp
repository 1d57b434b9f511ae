#pragma once

#include "formats/model.hpp"
#include "model/transform.hpp"

#include <span>

namespace corsac::model {

using formats::ModelData;

// The vertices that one joint pulls on. A skinned vertex is a weighted mean of where its joints would put it, so it
// lies among their boxes.
struct JointBox {
    Floats middle, half;
    std::size_t joint;
};

// Gathers those of any vertices or boxes.
class JointBoxes {
public:
    void add(std::size_t joint, const Box& box);
    // Appends them to `list`, and starts again.
    void moveTo(std::vector<JointBox>& list);

private:
    std::vector<Box> boxes_;
    std::vector<std::size_t> used_;
};

Box boxAround(std::span<const JointBox> boxes, std::span<const Mat4> joints);

// A primitive's bare surface, for bounds, rays and colliders.
struct Shape {
    using Point = std::array<float, 3>;
    struct Target {
        std::vector<std::pair<std::uint32_t, Point>> offsets;
        Box reach{Floats{}, Floats{}};  // holds the offsets, and zero
    };

    explicit Shape(const ModelData::Primitive& primitive);

    static Floats lanesOf(const Point& point) { return Floats{point[0], point[1], point[2], 0}; }
    // Whether those weights move it. They are as many as its targets, if it has any.
    bool isMorphedBy(std::span<const float> morphWeights) const;
    // Holds the offset that they give any vertex.
    Box reachOf(std::span<const float> morphWeights) const;
    std::vector<Point> morphed(std::span<const float> morphWeights) const;
    // What moves a vertex of a skinned shape.
    Matrix skinOf(std::size_t vertex, std::span<const Mat4> matrices) const {
        Matrix sum{Floats{}, Floats{}, Floats{}, Floats{}};
        for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
            const auto [x, y, z, w] = matrixOf(matrices[joints[i]]);
            const float weight = weights[i];
            sum = {sum.x + x * weight, sum.y + y * weight, sum.z + z * weight, sum.w + w * weight};
        }
        return sum;
    }
    void addPulls(std::size_t vertex, JointBoxes& boxes) const;

    std::vector<Point> positions;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint16_t> joints;  // as in ModelData::Primitive
    std::vector<float> weights;
    std::vector<Target> targets;
    Box box;
    std::vector<JointBox> jointBoxes;
};

}  // namespace corsac::model
