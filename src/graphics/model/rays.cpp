#include "model/rays.hpp"

#include "base/parallel.hpp"

#include <algorithm>

namespace corsac::model {
namespace {

constexpr std::size_t leafTriangles = 4, patchTriangles = 32;

BoxTree treeOfTriangles(const Shape& shape, std::size_t leafSize) {
    std::vector<Box> boxes(shape.indices.size() / 3);
    for (std::size_t i = 0; i < boxes.size(); ++i)
        for (std::size_t k = 3 * i; k < 3 * i + 3; ++k) boxes[i].add(Shape::lanesOf(shape.positions[shape.indices[k]]));
    return {std::move(boxes), leafSize};
}

bool isRigid(const ModelData::Part& part, const Shape& shape) {
    return part.skin == ModelData::none && shape.targets.empty();
}

struct Crossing {
    double distance;
    glm::dvec3 shares;  // of the corners
};

// Möller and Trumbore's test, from either side. The edges are a little wide, so that no ray slips between two faces.
std::optional<Crossing> crossing(const glm::dvec3& origin, const glm::dvec3& direction,
                                 const std::array<glm::dvec3, 3>& corners, double nearest) {
    constexpr double slack = 1e-7;
    const glm::dvec3 first = corners[1] - corners[0], second = corners[2] - corners[0], from = origin - corners[0];
    const glm::dvec3 p = glm::cross(direction, second);
    const double perArea = 1 / glm::dot(first, p), u = glm::dot(from, p) * perArea;
    if (!(u >= -slack && u <= 1 + slack)) return std::nullopt;
    const glm::dvec3 q = glm::cross(from, first);
    const double v = glm::dot(direction, q) * perArea, distance = glm::dot(second, q) * perArea;
    if (!(v >= -slack && u + v <= 1 + slack && distance >= 0 && distance <= nearest)) return std::nullopt;
    return Crossing{distance, {1 - u - v, u, v}};
}

glm::dvec3 normalOf(const std::array<glm::dvec3, 3>& corners) {
    return glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
}

// The place in its skin of the joint that pulls most on a point of a triangle.
std::size_t strongestJoint(const Shape& shape, const std::array<std::size_t, 3>& vertices, const glm::dvec3& shares) {
    const auto pullOf = [&](std::size_t joint) {
        double pull = 0;
        for (int corner = 0; corner < 3; ++corner)
            for (std::size_t i = 4 * vertices[corner]; i < 4 * vertices[corner] + 4; ++i)
                if (shape.joints[i] == joint) pull += shape.weights[i] * shares[corner];
        return pull;
    };
    std::pair<double, std::size_t> best{-1, 0};
    for (const std::size_t vertex : vertices)
        for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i)
            best = std::max(best, {pullOf(shape.joints[i]), shape.joints[i]});
    return best.second;
}

}  // namespace

struct RayIndex::Search {
    const Posture& posture;
    const Fit& fit;
    glm::dvec3 origin, direction;
    double nearest;
    std::optional<Hit> hit;
};

void RayIndex::cut(const Shape& shape, ShapeIndex& index) {
    const BoxTree tree = treeOfTriangles(shape, patchTriangles);
    JointBoxes pulls;
    for (const BoxTree::Node& leaf : tree.nodes) {
        if (leaf.count == 0) continue;
        Patch patch{leaf.box(), std::uint32_t(index.triangles.size()), 0, std::uint32_t(index.vertices.size()),
                    0,          std::uint32_t(index.joints.size()),    0};
        const auto placeOf = [&](std::uint32_t vertex) {
            const auto own = std::span(index.vertices).subspan(patch.firstVertex);
            const std::size_t place = std::ranges::find(own, vertex) - own.begin();
            if (place == own.size()) index.vertices.push_back(vertex);
            if (place == own.size() && !shape.joints.empty()) shape.addPulls(vertex, pulls);
            return static_cast<std::uint8_t>(place);
        };
        for (const std::size_t triangle : std::span(tree.order).subspan(leaf.first, leaf.count)) {
            const std::uint32_t* corners = &shape.indices[3 * triangle];
            index.triangles.push_back({placeOf(corners[0]), placeOf(corners[1]), placeOf(corners[2])});
        }
        pulls.moveTo(index.joints);
        patch.endTriangle = index.triangles.size(), patch.endVertex = index.vertices.size();
        patch.endJoint = index.joints.size();
        index.patches.push_back(patch);
    }
}

void RayIndex::build() {
    std::call_once(isBuilt_, [&] {
        shapes_ = std::deque<ShapeIndex>(rig_->shapes.size());
        pieces_.clear();
        for (std::uint32_t i = 0; i < rig_->parts.size(); ++i) {
            const ModelData::Part& part = rig_->parts[i];
            const Shape& shape = rig_->shapes[part.primitive];
            if (isRigid(part, shape)) {
                pieces_.push_back({i, nullptr});
                continue;
            }
            ShapeIndex& index = shapes_[part.primitive];
            if (index.patches.empty()) cut(shape, index);
            for (const Patch& patch : index.patches) pieces_.push_back({i, &patch});
        }
        place(rig_->restPosture, rest_);
        tree_ = BoxTree(rest_.boxes, 1);
        rest_.nodes = tree_.nodes;
    });
}

const BoxTree& RayIndex::treeOf(int primitive) {
    ShapeIndex& index = shapes_[primitive];
    std::call_once(index.hasTree, [&] { index.tree = treeOfTriangles(rig_->shapes[primitive], leafTriangles); });
    return index.tree;
}

void RayIndex::prepare() {
    build();
    std::vector<int> rigid;
    for (const Piece& piece : pieces_)
        if (!piece.patch) rigid.push_back(rig_->parts[piece.part].primitive);
    std::ranges::sort(rigid);
    rigid.erase(std::unique(rigid.begin(), rigid.end()), rigid.end());
    parallelFor(rigid.size(), 1, [&](std::size_t first, std::size_t end) {
        for (; first < end; ++first) treeOf(rigid[first]);
    });
}

const RayIndex::Fit& RayIndex::restFit() {
    build();
    return rest_;
}

void RayIndex::place(const Posture& posture, Fit& fit) const {
    fit.morphed.assign(rig_->parts.size(), {});
    for (std::size_t i = 0; i < rig_->parts.size(); ++i) {
        const Shape& shape = rig_->shapes[rig_->parts[i].primitive];
        const std::span<const float> weights = rig_->weightsOf(rig_->parts[i].node, posture);
        if (shape.isMorphedBy(weights)) fit.morphed[i] = shape.morphed(weights);
    }
    fit.boxes.clear();
    for (const auto& [number, patch] : pieces_) {
        const ModelData::Part& part = rig_->parts[number];
        const Shape& shape = rig_->shapes[part.primitive];
        const ShapeIndex& index = shapes_[part.primitive];
        // How far morphs have moved the patch's own vertices.
        Box reach{Floats{}, Floats{}};
        if (const std::vector<Shape::Point>& morphed = fit.morphed[number]; patch && !morphed.empty())
            for (std::size_t i = patch->firstVertex; i < patch->endVertex; ++i)
                reach.add(Shape::lanesOf(morphed[index.vertices[i]]) -
                          Shape::lanesOf(shape.positions[index.vertices[i]]));
        Box box;
        if (patch && part.skin != ModelData::none) {
            box = boxAround(std::span(index.joints).first(patch->endJoint).subspan(patch->firstJoint),
                            rig_->jointsOf(part.skin, posture));
            const Floats margin = posture.skins[part.skin].stretch * largest(higher(-reach.min, reach.max));
            box = {box.min - margin, box.max + margin};
        } else {
            const Box& own = patch ? patch->box : shape.box;
            box.add(Box{own.min + reach.min, own.max + reach.max}, matrixOf(posture.nodes[part.node]));
        }
        // What is too large for floats is too large to draw, and must not upset the tree.
        constexpr Floats most = Floats{} + 1e37F;
        fit.boxes.push_back({lower(higher(box.min, -most), most), higher(lower(box.max, most), -most)});
    }
}

void RayIndex::fit(const Posture& posture, Fit& fit) {
    build();
    place(posture, fit);
    tree_.refit(fit.boxes, fit.nodes);
}

void RayIndex::castAtPart(const ModelData::Part& part, Search& search) {
    const Shape& shape = rig_->shapes[part.primitive];
    const Affine node = precise(search.posture.nodes[part.node]);
    // The triangles come out to the ray, so one test serves even a node that is squashed flat.
    const auto test = [&](std::size_t triangle) {
        const auto corner = [&](std::size_t i) {
            const Shape::Point& point = shape.positions[shape.indices[3 * triangle + i]];
            return node.apply({point[0], point[1], point[2]});
        };
        const std::array corners{corner(0), corner(1), corner(2)};
        if (const auto found = crossing(search.origin, search.direction, corners, search.nearest))
            search.hit = {search.nearest = found->distance, normalOf(corners), part.node, ModelData::none};
    };
    if (!node.hasInverse()) {
        const bool isPoint = node.axes == glm::dmat3(0);
        for (std::size_t i = 0; i < shape.indices.size() / 3 && !isPoint; ++i) test(i);
        return;
    }
    const glm::dmat3 inverse = glm::inverse(node.axes);
    const BoxRay ray(inverse * (search.origin - node.offset), inverse * search.direction, shape.box);
    if (!(ray.entry(shape.box.min, shape.box.max) <= search.nearest)) return;
    const BoxTree& tree = treeOf(part.primitive);
    tree.cast(tree.nodes, ray, search.nearest, test);
}

void RayIndex::castAtPatch(const Piece& piece, Search& search) const {
    const ModelData::Part& part = rig_->parts[piece.part];
    const Shape& shape = rig_->shapes[part.primitive];
    const ShapeIndex& index = shapes_[part.primitive];
    const Patch& patch = *piece.patch;
    const std::vector<Shape::Point>& morphed = search.fit.morphed[piece.part];
    const std::vector<Shape::Point>& positions = morphed.empty() ? shape.positions : morphed;
    const bool isSkinned = part.skin != ModelData::none;
    const auto joints = isSkinned ? rig_->jointsOf(part.skin, search.posture) : std::span<const Mat4>();
    const auto vertices = std::span(index.vertices).first(patch.endVertex).subspan(patch.firstVertex);

    std::array<Floats, 3 * patchTriangles> points;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    const Matrix node = matrixOf(search.posture.nodes[part.node]);
    for (std::size_t i = 0; i < vertices.size(); ++i)
        points[i] =
            (isSkinned ? shape.skinOf(vertices[i], joints) : node).apply(Shape::lanesOf(positions[vertices[i]]));
    for (std::size_t i = patch.firstTriangle; i < patch.endTriangle; ++i) {
        const auto [a, b, c] = index.triangles[i];
        const std::array corners{precise(points[a]), precise(points[b]), precise(points[c])};
        const auto found = crossing(search.origin, search.direction, corners, search.nearest);
        if (!found) continue;
        search.hit = {search.nearest = found->distance, normalOf(corners), part.node, ModelData::none};
        if (isSkinned)
            search.hit->joint = rig_->nodeOfJoint(
                part.skin, strongestJoint(shape, {vertices[a], vertices[b], vertices[c]}, found->shares));
    }
}

std::optional<RayIndex::Hit> RayIndex::cast(const Posture& posture, const Fit& fit, const glm::dvec3& origin,
                                            const glm::dvec3& direction, double distance) {
    Search search{posture, fit, origin, direction, distance, {}};
    tree_.cast(fit.nodes, BoxRay(origin, direction, fit.nodes[0].box()), search.nearest, [&](std::size_t number) {
        const Piece& piece = pieces_[number];
        if (posture.isHidden(rig_->parts[piece.part].node)) return;
        piece.patch ? castAtPatch(piece, search) : castAtPart(rig_->parts[piece.part], search);
    });
    return search.hit;
}

}  // namespace corsac::model
