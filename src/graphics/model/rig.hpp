#pragma once

#include "formats/model.hpp"

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <limits>
#include <span>

namespace corsac::model {

using formats::ModelData;

struct Box {
    glm::vec3 min{std::numeric_limits<float>::infinity()}, max{-std::numeric_limits<float>::infinity()};

    void add(glm::vec3 point);
    // Grows to hold `box` as `by` moves it.
    void add(const Box& box, const Mat4& by);
};

// A node's place in its parent, indexed by ModelData::Path. The rotation is a unit quaternion: x, y, z, w.
using Transform = std::array<glm::vec4, 3>;

// Where everything is at one moment, in the model's coordinates.
struct Posture {
    std::vector<Mat4> nodes;
    std::vector<Mat4> joints;  // what moves a skinned vertex, for one skin after another
    bool usable = true;        // false if a node is so large or far away that drawing it could overflow a float
};

// A primitive's bare surface, for rays and colliders.
struct Shape {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint16_t> joints;  // as in ModelData::Primitive
    std::vector<float> weights;
};

// What poses need of a model: all but its materials and shading. It never changes.
class Rig {
public:
    explicit Rig(const ModelData& model);

    // `posture` must be a copy of restPosture, or have been filled before.
    void solve(std::span<const Transform> transforms, Posture& posture) const;

    std::span<const Mat4> jointsOf(int skin, const Posture& posture) const;
    // Holds the part, without looking at its vertices.
    Box boundsOf(const ModelData::Part& part, const Posture& posture) const;

    int parentOf(int node) const { return nodes_[node].parent; }

    std::vector<Shape> shapes;  // by primitive
    std::vector<ModelData::Part> parts;
    std::vector<ModelData::Clip> clips;
    std::vector<Transform> rest;
    Posture restPosture;
    Box restBounds;  // exact

private:
    struct Node {
        int parent;
        std::optional<Mat4> matrix;
    };
    struct Joint {
        int node;
        Mat4 inverseBind;
    };
    struct Extent {
        Box whole;
        std::vector<std::pair<int, Box>> byJoint;  // the vertices that each joint pulls on
    };

    static Extent extentOf(const ModelData::Primitive& primitive);
    void addRestBounds(const ModelData::Part& part, const ModelData::Primitive& primitive);

    std::vector<Node> nodes_;
    std::vector<Joint> joints_;
    std::vector<std::size_t> firstJoints_;  // of each skin, and then the total
    std::vector<Extent> extents_;           // by primitive
};

}  // namespace corsac::model
