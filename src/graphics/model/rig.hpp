#pragma once

#include "model/clip.hpp"
#include "model/names.hpp"
#include "model/shape.hpp"

#include <memory>

namespace corsac::model {

// Where everything is at one moment, in the model's coordinates.
struct Posture {
    struct Skin {
        Box box;                  // holds all that it moves, before any morph
        Floats stretch{};         // how far a vertex can go along each axis, when a morph moves it by 1 along all
        bool isMirrored = false;  // as the first joint that moves any vertex is
    };

    bool isHidden(int node) const { return !hidden.empty() && hidden[node]; }

    std::vector<Mat4> nodes;
    std::vector<Mat4> joints;  // what moves a skinned vertex, for one skin after another
    std::vector<Skin> skins;
    std::vector<float> weights;        // as in Locals
    std::vector<std::uint8_t> hidden;  // by node, or empty
    bool usable = true;                // false if a node is so large or far away that drawing it could overflow a float
};

// What poses need of a model: all but its materials and shading. It never changes.
class Rig {
public:
    explicit Rig(const ModelData& model);

    int nodeCount() const { return static_cast<int>(nodes_.size()); }
    int parentOf(int node) const { return nodes_[node].parent; }
    std::span<const int> childrenOf(int node) const { return children_[node]; }
    std::vector<std::string> morphNamesOf(int node) const;
    // Undoes the scale that a node has at rest.
    Floats unitScaleOf(int node) const;

    Matrix localOf(int node, const Locals& locals) const {
        if (const int given = nodes_[node].matrix; given != ModelData::none && isAtRest(node, locals))
            return matrixOf(matrices_[given]);
        return matrixOf(locals.at(node, Locals::Move), locals.at(node, Locals::Turn), locals.at(node, Locals::Scale));
    }
    // Works out the nodes from `first` to `end`, after those before them. `posture` started as a copy of restPosture.
    void solveNodes(const Locals& locals, int first, int end, Posture& posture) const;
    // Works out the rest, after all of the nodes.
    void finish(const Locals& locals, Posture& posture) const;

    std::span<const Mat4> jointsOf(int skin, const Posture& posture) const;
    int nodeOfJoint(int skin, std::size_t joint) const { return joints_[firstJoints_[skin] + joint].node; }
    std::span<const float> weightsOf(int node, const Posture& posture) const {
        return std::span(posture.weights).subspan(firstWeights[node], firstWeights[node + 1] - firstWeights[node]);
    }
    // Holds the part, without looking at its vertices.
    Box boundsOf(const ModelData::Part& part, const Posture& posture) const;
    // Holds `box`, a box of the part's skinned vertices, as its morph targets may move them.
    Box withMorphs(Box box, const ModelData::Part& part, const Posture& posture) const;

    Names nodeNames, clipNames;
    std::shared_ptr<const MorphNames> morphs;
    std::vector<std::size_t> firstWeights;  // of each node in Locals::weights, and then the total
    std::vector<Shape> shapes;              // by primitive
    std::vector<ModelData::Part> parts;
    std::vector<Clip> clips;
    Locals rest;
    Posture restPosture;
    Box restBounds;  // exact

private:
    struct Node {
        int parent;
        int matrix;  // in matrices_, if the file gives one. It is exact, and may shear, so it counts while it can
    };
    struct Joint {
        Matrix inverseBind;
        Floats middle{}, half{};  // of the vertices that it pulls on
        int node = 0;
        bool pulls = false;
    };

    bool isAtRest(int node, const Locals& locals) const;
    void addNodes(const ModelData& model);
    void addSkins(const ModelData& model);
    void findRestBounds();

    std::vector<Node> nodes_;
    std::vector<std::vector<int>> children_;
    std::vector<Mat4> matrices_;
    std::vector<Joint> joints_;
    std::vector<std::size_t> firstJoints_;  // of each skin, and then the total
};

}  // namespace corsac::model
