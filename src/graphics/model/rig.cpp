#include "model/rig.hpp"

#include <set>

namespace corsac::model {
namespace {

Floats squaresOf(const Matrix& m) { return m.x * m.x + m.y * m.y + m.z * m.z + m.w * m.w; }

glm::dvec3 lengthsOf(const glm::dmat3& axes) {
    return {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
}

std::array<Floats, 3> slotsOf(const ModelData::Node& node) {
    if (!node.matrix)
        return {Shape::lanesOf(node.translation), std::bit_cast<Floats>(node.rotation), Shape::lanesOf(node.scale)};
    const auto [axes, offset] = precise(*node.matrix);
    glm::dvec3 scale = glm::min(lengthsOf(axes), 1e38);
    if (glm::determinant(axes) < 0) scale.x = -scale.x;
    return {lanesOf(offset), lanesOf(rotationOf(axes)), lanesOf(scale)};
}

std::shared_ptr<const MorphNames> gatherMorphs(const ModelData& model) {
    auto morphs = std::make_shared<MorphNames>();
    for (const ModelData::Node& node : model.nodes) {
        if (!node.targetNames.empty()) morphs->nodes.push_back(node.name);
        for (const std::string& target : node.targetNames) {
            int name = morphs->names.find(target);
            if (name < 0) name = morphs->names.add(target), morphs->weightsOf.emplace_back();
            morphs->weightsOf[name].push_back(morphs->weights.size());
            morphs->weights.push_back({static_cast<int>(morphs->nodes.size()) - 1, name});
        }
    }
    return morphs;
}

}  // namespace

Rig::Rig(const ModelData& model)
    : morphs(gatherMorphs(model)), shapes(model.primitives.begin(), model.primitives.end()), parts(model.parts) {
    addNodes(model);
    addSkins(model);
    for (const ModelData::Clip& clip : model.clips) {
        clipNames.add(clip.name);
        clips.emplace_back(clip, firstWeights);
    }
    restPosture.nodes.resize(nodes_.size());
    restPosture.joints.resize(joints_.size());
    restPosture.skins.resize(model.skins.size());
    solveNodes(rest, 0, nodeCount(), restPosture);
    finish(rest, restPosture);
    findRestBounds();
}

void Rig::addNodes(const ModelData& model) {
    children_.resize(model.nodes.size());
    for (const ModelData::Node& node : model.nodes) {
        if (node.parent != ModelData::none) children_[node.parent].push_back(nodeCount());
        nodeNames.add(node.name);
        nodes_.push_back({node.parent, node.matrix ? static_cast<int>(matrices_.size()) : ModelData::none});
        if (node.matrix) matrices_.push_back(*node.matrix);
        for (const Floats slot : slotsOf(node)) rest.slots.push_back(slot);
        firstWeights.push_back(rest.weights.size());
        rest.weights.insert(rest.weights.end(), node.weights.begin(), node.weights.end());
    }
    firstWeights.push_back(rest.weights.size());
}

void Rig::addSkins(const ModelData& model) {
    for (const ModelData::Skin& skin : model.skins) {
        firstJoints_.push_back(joints_.size());
        for (std::size_t i = 0; i < skin.joints.size(); ++i)
            joints_.push_back({.inverseBind = matrixOf(skin.inverseBinds[i]), .node = skin.joints[i]});
    }
    firstJoints_.push_back(joints_.size());

    std::vector<Box> pulled(joints_.size());
    std::set<std::pair<int, int>> seen;
    for (const ModelData::Part& part : parts) {
        if (part.skin == ModelData::none || !seen.emplace(part.skin, part.primitive).second) continue;
        for (const auto& [middle, half, joint] : shapes[part.primitive].jointBoxes)
            pulled[firstJoints_[part.skin] + joint].add(Box{middle - half, middle + half});
    }
    for (std::size_t i = 0; i < joints_.size(); ++i) {
        if (pulled[i].isEmpty()) continue;
        joints_[i].middle = pulled[i].middle(), joints_[i].half = pulled[i].half(), joints_[i].pulls = true;
    }
}

void Rig::findRestBounds() {
    // Copies of a mesh mostly have the same weights, and are then morphed once.
    std::vector<ModelData::Part> byShape = parts;
    std::ranges::stable_sort(byShape, {}, &ModelData::Part::primitive);
    std::vector<Shape::Point> morphed;
    const ModelData::Part* last = nullptr;
    for (const ModelData::Part& part : byShape) {
        const Shape& shape = shapes[part.primitive];
        const std::span<const float> weights = weightsOf(part.node, restPosture);
        if (!last || last->primitive != part.primitive ||
            !std::ranges::equal(weights, weightsOf(last->node, restPosture)))
            morphed = shape.isMorphedBy(weights) ? shape.morphed(weights) : std::vector<Shape::Point>();
        last = &part;
        const std::vector<Shape::Point>& positions = morphed.empty() ? shape.positions : morphed;
        Matrix matrix = matrixOf(restPosture.nodes[part.node]);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            if (part.skin != ModelData::none) matrix = shape.skinOf(i, jointsOf(part.skin, restPosture));
            restBounds.add(matrix.apply(Shape::lanesOf(positions[i])));
        }
    }
}

bool Rig::isAtRest(int node, const Locals& locals) const {
    for (const Locals::Path path : {Locals::Move, Locals::Turn, Locals::Scale})
        if (!draw::all(magnitude(locals.at(node, path) - rest.at(node, path)) <=
                       1e-6F * magnitude(rest.at(node, path))))
            return false;
    return true;
}

std::vector<std::string> Rig::morphNamesOf(int node) const {
    std::vector<std::string> names;
    for (std::size_t i = firstWeights[node]; i < firstWeights[node + 1]; ++i)
        names.push_back(morphs->names[morphs->weights[i].name]);
    return names;
}

Floats Rig::unitScaleOf(int node) const {
    const Floats lengths = lanesOf(lengthsOf(precise(restPosture.nodes[node]).axes));
    return lengths > 1e-15F ? 1 / lengths : ones;
}

void Rig::solveNodes(const Locals& locals, int first, int end, Posture& posture) const {
    Mat4* const nodes = posture.nodes.data();
    for (int i = first; i < end; ++i) {
        const int parent = nodes_[i].parent;
        const Matrix local = localOf(i, locals);
        store(parent == ModelData::none ? local : matrixOf(nodes[parent]) * local, nodes[i]);
    }
}

void Rig::finish(const Locals& locals, Posture& posture) const {
    Floats squares{};
    for (const Mat4& node : posture.nodes) squares += squaresOf(matrixOf(node));
    const Mat4* const nodes = posture.nodes.data();
    Mat4* const joints = posture.joints.data();
    for (std::size_t skin = 0; skin < posture.skins.size(); ++skin) {
        Posture::Skin moved;
        for (std::size_t i = firstJoints_[skin], end = firstJoints_[skin + 1]; i < end; ++i) {
            const Joint& joint = joints_[i];
            const Matrix matrix = matrixOf(nodes[joint.node]) * joint.inverseBind;
            if (joint.pulls) {
                moved.box.add(joint.middle, joint.half, matrix);
                moved.stretch = higher(moved.stretch, magnitude(matrix.x) + magnitude(matrix.y) + magnitude(matrix.z));
            }
            squares += squaresOf(matrix);
            store(matrix, joints[i]);
        }
        std::size_t first = firstJoints_[skin];
        while (first < firstJoints_[skin + 1] && !joints_[first].pulls) ++first;
        moved.isMirrored = first < firstJoints_[skin + 1] && glm::determinant(precise(joints[first]).axes) < 0;
        posture.skins[skin] = moved;
    }
    posture.weights = locals.weights;
    for (const float weight : posture.weights) squares[0] += weight * weight;
    posture.usable = squares[0] + squares[1] + squares[2] < 1e30F;
}

std::span<const Mat4> Rig::jointsOf(int skin, const Posture& posture) const {
    return std::span(posture.joints).subspan(firstJoints_[skin], firstJoints_[skin + 1] - firstJoints_[skin]);
}

Box Rig::withMorphs(Box box, const ModelData::Part& part, const Posture& posture) const {
    const Shape& shape = shapes[part.primitive];
    if (shape.targets.empty()) return box;
    const Box reach = shape.reachOf(weightsOf(part.node, posture));
    const Floats margin = posture.skins[part.skin].stretch * largest(higher(-reach.min, reach.max));
    return {box.min - margin, box.max + margin};
}

Box Rig::boundsOf(const ModelData::Part& part, const Posture& posture) const {
    const Shape& shape = shapes[part.primitive];
    if (part.skin != ModelData::none)
        return withMorphs(boxAround(shape.jointBoxes, jointsOf(part.skin, posture)), part, posture);
    const Box reach = shape.reachOf(weightsOf(part.node, posture));
    Box box;
    box.add(Box{shape.box.min + reach.min, shape.box.max + reach.max}, matrixOf(posture.nodes[part.node]));
    return box;
}

}  // namespace corsac::model
