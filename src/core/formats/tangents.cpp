#include "formats/tangents.hpp"

#include "formats/weld.hpp"

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cmath>

namespace corsac::formats {
namespace {

// The part of `vector` that is across `normal`, at unit length, or zero if there is none.
glm::dvec3 unitAcross(glm::dvec3 vector, glm::dvec3 normal) {
    vector -= normal * glm::dot(normal, vector);
    const double length = glm::length(vector);
    return length > 0 ? vector / length : vector;
}

// A fan is the corners at one vertex whose faces are joined by edges, and lie the same way round on the map. Each fan
// has one tangent: the mean of its faces' directions of rising u, weighted by their angles at the vertex.
class TangentMaker {
public:
    TangentMaker(ModelData::Primitive& primitive, const ModelData::Texture& map)
        : primitive_(primitive), map_(map), count_(primitive.vertices.size() / 8), fans_(primitive.indices.size()) {
        std::iota(fans_.begin(), fans_.end(), 0);
    }

    std::vector<std::uint32_t> make() && {
        weldCorners();
        for (std::size_t first = 0; first < corners_.size(); first += 3) faces_.push_back(faceAt(first));
        joinFans();
        sumFans();
        return assign();
    }

private:
    static constexpr std::uint32_t noFan = ~0U;

    struct Face {
        glm::vec3 alongU{0};
        float sign = 0;  // the tangent's w; 0 if the face has no area, in space or on the map
    };

    glm::dvec3 vectorAt(std::size_t number) const {
        const float* numbers = &primitive_.vertices[number];
        return {numbers[0], numbers[1], numbers[2]};
    }
    glm::dvec3 positionOf(std::size_t corner) const { return vectorAt(std::size_t{8} * corners_[corner]); }
    glm::dvec3 normalOf(std::size_t corner) const {
        return unitAcross(vectorAt(std::size_t{8} * corners_[corner] + 3), glm::dvec3(0));
    }
    const float* storedUv(std::size_t vertex) const {
        return map_.uvSet == 0 ? &primitive_.vertices[8 * vertex + 6] : &primitive_.secondUvs[2 * vertex];
    }

    // Vertices that differ only in what the map does not depend on count as one.
    void weldCorners() {
        std::vector<std::array<float, 8>> keys(count_);
        for (std::size_t i = 0; i < count_; ++i) {
            std::copy_n(&primitive_.vertices[8 * i], 6, keys[i].begin());
            std::copy_n(storedUv(i), 2, keys[i].begin() + 6);
        }
        const std::vector<std::uint32_t> welded = weld(keys);
        for (const std::uint32_t index : primitive_.indices) corners_.push_back(welded[index]);
    }

    Face faceAt(std::size_t first) const {
        const auto stepTo = [&](std::size_t corner) {
            const float *from = storedUv(corners_[first]), *to = storedUv(corners_[corner]);
            const double u = double{to[0]} - from[0], v = double{to[1]} - from[1];
            const ModelData::UvTransform& m = map_.transform;
            return glm::dvec2(m[0] * u + m[2] * v, m[1] * u + m[3] * v);
        };
        const glm::dvec3 a = positionOf(first + 1) - positionOf(first), b = positionOf(first + 2) - positionOf(first);
        const glm::dvec2 s = stepTo(first + 1), t = stepTo(first + 2);
        const double area = s.x * t.y - s.y * t.x, sign = area < 0 ? -1 : 1;
        const glm::dvec3 alongU = unitAcross((a * t.y - b * s.y) * sign, glm::dvec3(0)), zero(0);
        if (area == 0 || alongU == zero || a == zero || b == zero || a == b) return {};
        // A map's green points up, and v runs down.
        return {alongU, static_cast<float>(-sign)};
    }

    std::uint32_t fanOf(std::size_t corner) {
        while (fans_[corner] != corner) corner = fans_[corner] = fans_[fans_[corner]];
        return static_cast<std::uint32_t>(corner);
    }

    // An edge is named by the corner at which it starts. Two are joined if they run between the same vertices, in
    // opposite directions.
    void joinFans() {
        const Occurrences atVertex(corners_, count_);
        struct Edge {
            float sign;
            std::uint32_t otherEnd;
            bool arrives;
            std::uint32_t corner;
            auto operator<=>(const Edge&) const = default;
        };
        std::vector<Edge> edges;
        for (std::uint32_t vertex = 0; vertex < count_; ++vertex) {
            edges.clear();
            for (const std::uint32_t corner : atVertex.of(vertex)) {
                const float sign = faces_[corner / 3].sign;
                if (sign == 0) continue;
                edges.push_back({sign, corners_[nextCorner(corner)], false, corner});
                edges.push_back({sign, corners_[previousCorner(corner)], true, corner});
            }
            std::sort(edges.begin(), edges.end());
            for (std::size_t i = 1; i < edges.size(); ++i) {
                const Edge &a = edges[i - 1], &b = edges[i];
                if (a.sign == b.sign && a.otherEnd == b.otherEnd && a.arrives != b.arrives)
                    fans_[fanOf(b.corner)] = fanOf(a.corner);
            }
        }
    }

    void sumFans() {
        sums_.assign(corners_.size(), glm::vec3(0));
        anyFan_.assign(count_, noFan);
        for (std::size_t corner = 0; corner < corners_.size(); ++corner) {
            const Face& face = faces_[corner / 3];
            if (face.sign == 0) continue;
            const glm::dvec3 normal = normalOf(corner), at = positionOf(corner);
            const double cosine = glm::dot(unitAcross(positionOf(nextCorner(corner)) - at, normal),
                                           unitAcross(positionOf(previousCorner(corner)) - at, normal));
            const std::uint32_t fan = fanOf(corner);
            sums_[fan] += unitAcross(face.alongU, normal) * std::acos(std::clamp(cosine, -1.0, 1.0));
            if (anyFan_[corners_[corner]] == noFan) anyFan_[corners_[corner]] = fan;
        }
    }

    std::array<float, 4> tangentOf(std::uint32_t fan, std::size_t corner) const {
        const glm::dvec3 normal = normalOf(corner);
        glm::vec3 tangent = fan == noFan ? glm::dvec3(0) : unitAcross(sums_[fan], normal);
        if (tangent == glm::vec3(0))
            tangent = unitAcross(std::abs(normal.x) < 0.9 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 0, 1), normal);
        return {tangent.x, tangent.y, tangent.z, fan == noFan ? 1 : faces_[fan / 3].sign};
    }

    void copyVertex(std::size_t vertex) {
        const auto copy = [vertex](auto& list, std::size_t width) {
            for (std::size_t i = 0; i < width && !list.empty(); ++i) list.push_back(list[width * vertex + i]);
        };
        copy(primitive_.vertices, 8), copy(primitive_.colors, 4), copy(primitive_.joints, 4);
        copy(primitive_.weights, 4), copy(primitive_.secondUvs, 2), copy(primitive_.tangents, 4);
    }

    // The first fan at a vertex has the vertex itself, and each of the others a copy.
    std::vector<std::uint32_t> assign() {
        const Occurrences atVertex(primitive_.indices, count_);
        primitive_.tangents.resize(4 * count_);
        std::vector<std::uint32_t> originals;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> members;  // a fan and a corner
        for (std::uint32_t vertex = 0; vertex < count_; ++vertex) {
            members.clear();
            for (const std::uint32_t corner : atVertex.of(vertex))
                members.emplace_back(faces_[corner / 3].sign == 0 ? anyFan_[corners_[corner]] : fanOf(corner), corner);
            std::ranges::sort(members);
            std::size_t place = vertex;
            for (std::size_t i = 0; i < members.size(); ++i) {
                const auto [fan, corner] = members[i];
                if (i > 0 && fan != members[i - 1].first) {
                    place = count_ + originals.size();
                    originals.push_back(vertex);
                    copyVertex(vertex);
                }
                if (i == 0 || fan != members[i - 1].first)
                    std::ranges::copy(tangentOf(fan, corner), &primitive_.tangents[4 * place]);
                primitive_.indices[corner] = static_cast<std::uint32_t>(place);
            }
        }
        return originals;
    }

    ModelData::Primitive& primitive_;
    const ModelData::Texture& map_;
    std::size_t count_;                   // of the vertices that it started with
    std::vector<std::uint32_t> corners_;  // the indices, welded
    std::vector<Face> faces_;
    std::vector<std::uint32_t> fans_;    // a union-find forest over the corners, whose roots name the fans
    std::vector<glm::vec3> sums_;        // by fan
    std::vector<std::uint32_t> anyFan_;  // by welded vertex, for the faces that have no direction of their own
};

}  // namespace

std::vector<std::uint32_t> addTangents(ModelData::Primitive& primitive, const ModelData::Texture& map) {
    return TangentMaker(primitive, map).make();
}

}  // namespace corsac::formats
