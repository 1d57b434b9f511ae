#pragma once

#include "model/box_tree.hpp"
#include "model/rig.hpp"

#include <deque>
#include <mutex>

namespace corsac::model {

// Finds where rays meet a rig's triangles. What it needs for that is made by the first ray that needs it, on any
// thread.
//
// One tree holds the model's pieces, and is fitted again to each posture. A rigid part is one piece, whose shape has a
// tree of its own that the ray is taken into. A skinned or morphing part is cut into patches of a few dozen triangles.
// A patch's box comes from its joints, so only the patches that a ray enters are ever skinned.
class RayIndex {
public:
    // What it keeps for one posture.
    struct Fit {
        std::vector<BoxTree::Node> nodes;
        std::vector<Box> boxes;                          // by piece
        std::vector<std::vector<Shape::Point>> morphed;  // by part; empty for one that no morph moves
    };
    struct Hit {
        double distance;    // in lengths of the direction
        glm::dvec3 normal;  // of any length and side
        int node, joint;    // `joint` is a node too, or none
    };

    explicit RayIndex(std::shared_ptr<const Rig> rig) : rig_(std::move(rig)) {}

    // Makes now all that later rays would.
    void prepare();
    const Fit& restFit();
    void fit(const Posture& posture, Fit& fit);
    std::optional<Hit> cast(const Posture& posture, const Fit& fit, const glm::dvec3& origin,
                            const glm::dvec3& direction, double distance);

private:
    struct Patch {
        Box box;
        std::uint32_t firstTriangle, endTriangle, firstVertex, endVertex, firstJoint, endJoint;
    };
    struct ShapeIndex {
        std::once_flag hasTree;
        BoxTree tree;
        std::vector<Patch> patches;
        std::vector<std::uint32_t> vertices;                 // of one patch after another
        std::vector<std::array<std::uint8_t, 3>> triangles;  // likewise, among those vertices
        std::vector<JointBox> joints;                        // likewise
    };
    struct Piece {
        std::uint32_t part;
        const Patch* patch;  // null for a whole rigid part
    };
    struct Search;

    void build();
    void cut(const Shape& shape, ShapeIndex& index);
    const BoxTree& treeOf(int primitive);
    void place(const Posture& posture, Fit& fit) const;
    void castAtPart(const ModelData::Part& part, Search& search);
    void castAtPatch(const Piece& piece, Search& search) const;

    std::shared_ptr<const Rig> rig_;
    std::once_flag isBuilt_;
    std::deque<ShapeIndex> shapes_;
    std::vector<Piece> pieces_;
    BoxTree tree_;
    Fit rest_;
};

}  // namespace corsac::model
