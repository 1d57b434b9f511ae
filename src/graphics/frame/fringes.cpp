#include "frame/fringes.hpp"

#include "base/fail.hpp"
#include "frame/numbers.hpp"

#include <corsac/vector.hpp>

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <numeric>

namespace corsac::draw {

namespace {

using math::cross, math::dot, math::normalized;

// Bounds the time taken by a mesh in which very many faces meet.
constexpr std::size_t mostNeighbours = 16;
// The fringe of a sharp edge leans back by this share of its width, so that a face in line with its own hides it.
constexpr double lean = 0.06;
// One that lies on the next face rises from it by this share.
constexpr double lift = 0.03;
// A ridge whose sine is below this is too gentle for a fringe to stand clear of the next face.
constexpr double gentle = 0.2;

// A side of a triangle.
struct Edge {
    std::array<uint, 2> ends, places;  // vertices, and the numbers that they share with all others at their places
    uint opposite;
    bool outer = false;
    Vec3 rival;
    std::optional<Vec3> lying;  // the way out, for a fringe that is painted over the next face

    std::pair<uint, uint> line() const { return std::minmax(places[0], places[1]); }
};

// A fringe gives way when the rival face across its ridge is turned more to the camera than its own: two that crossed
// would leave the straight edge showing between them. The rival's normal takes 5 signed bits for each axis.
uint packedRival(const Vec3& normal) {
    const auto bits = [](double part) { return static_cast<uint>(std::lround(part * 15)) & 31; };
    return bits(normal.x) << 1 | bits(normal.y) << 6 | bits(normal.z) << 11;
}

class FringeMaker {
public:
    FringeMaker(std::span<const float> vertices, uint stride, const FringeOptions& options)
        : vertices_(vertices), stride_(stride), count_(vertices.size() / stride), options_(options) {}

    Fringes make(std::span<const uint> indices) {
        const std::vector<Edge> edges = fringedEdges(allEdges(indices));
        for (int end = 0; end < 2; ++end) {
            byEnd_[end] = edges;
            std::ranges::stable_sort(byEnd_[end], {}, [&](const Edge& edge) { return edge.places[end]; });
        }
        for (const Edge& edge : edges) addQuad(edge);
        return std::move(made_);
    }

private:
    Vec3 read(uint vertex, uint field) const {
        const float* at = &vertices_[std::size_t{vertex} * stride_ + field];
        return {at[0], at[1], at[2]};
    }
    Vec3 position(uint vertex) const { return read(vertex, 0); }
    Vec3 direction(const Edge& edge) const { return normalized(position(edge.ends[1]) - position(edge.ends[0])); }
    // In the plane of the face, square to the edge.
    Vec3 outwards(const Edge& edge) const {
        const Vec3 along = direction(edge), away = position(edge.ends[0]) - position(edge.opposite);
        return normalized(away - along * dot(away, along));
    }
    // Of the flat face, on the side that the vertices' normals name.
    Vec3 normal(const Edge& edge) const {
        const Vec3 flat = cross(outwards(edge), direction(edge));
        return dot(flat, read(edge.ends[0], 3) + read(edge.ends[1], 3)) < 0 ? -flat : flat;
    }

    std::vector<uint> placesOfVertices() const {
        double largest = 1e-30;
        for (uint vertex = 0; vertex < count_; ++vertex) largest = std::max(largest, math::length(position(vertex)));
        std::vector<std::array<int, 3>> cells(count_);
        for (uint vertex = 0; vertex < count_; ++vertex) {
            const Vec3 at = position(vertex) * (0x1p20 / largest);
            cells[vertex] = {int(std::lround(at.x)), int(std::lround(at.y)), int(std::lround(at.z))};
        }
        std::vector<uint> order(count_), places(count_);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, [&](uint vertex) { return cells[vertex]; });
        for (uint i = 0; i < count_; ++i)
            places[order[i]] = i && cells[order[i]] == cells[order[i - 1]] ? places[order[i - 1]] : order[i];
        return places;
    }

    // Those on one line follow each other.
    std::vector<Edge> allEdges(std::span<const uint> indices) const {
        const std::vector<uint> places = placesOfVertices();
        std::vector<Edge> edges;
        for (std::size_t first = 0; first < indices.size(); first += 3) {
            const uint a = indices[first], b = indices[first + 1], c = indices[first + 2];
            if (places[a] == places[b] || places[b] == places[c] || places[c] == places[a]) continue;
            if (cross(position(b) - position(a), position(c) - position(a)) == Vec3{}) continue;
            for (const auto& [from, to, opposite] : {std::array{a, b, c}, {b, c, a}, {c, a, b}})
                edges.push_back({{from, to}, {places[from], places[to]}, opposite});
        }
        std::ranges::stable_sort(edges, {}, &Edge::line);
        return edges;
    }

    // `line` has every edge that lies where this one does. `smooth` is the cosine of the least sharp turn.
    std::optional<Edge> fringeOf(const Edge& edge, std::span<const Edge> line, double smooth) const {
        const Vec3 out = outwards(edge), up = normal(edge);
        Edge fringe = edge;
        fringe.outer = line.size() == 1;
        for (const Edge& other : line) {
            if (&other == &edge) continue;
            const Vec3 onward = -outwards(other), otherUp = normal(other);
            if (dot(onward, out) > smooth) return std::nullopt;
            if (line.size() == 2) fringe.rival = otherUp;
            if (dot(onward, up) < (dot(onward, out) > 0 ? -gentle : 1e-3)) continue;
            // In a hollow or on a gentle ridge, the face that looks more upwards paints over the other.
            if (line.size() > 2 || std::pair(up.y, &edge) < std::pair(otherUp.y, &other)) return std::nullopt;
            fringe.lying = onward + otherUp * lift;
            fringe.rival = {};
        }
        return fringe;
    }

    std::vector<Edge> fringedEdges(const std::vector<Edge>& edges) const {
        const double smooth = std::cos(std::max(options_.angle - 1e-4, 1e-2));
        std::vector<Edge> fringed;
        for (auto first = edges.begin(); first != edges.end();) {
            const auto end = std::find_if(first, edges.end(), [&](const Edge& e) { return e.line() != first->line(); });
            const std::span line(first, std::min<std::size_t>(end - first, mostNeighbours));
            for (const Edge& edge : line)
                if (const auto fringe = fringeOf(edge, line, smooth)) fringed.push_back(*fringe);
            first = end;
        }
        return fringed;
    }

    // Where two fringes of one face meet at a corner, they share the way out, which leaves no notch between them.
    Vec3 wayOut(const Edge& edge, int end) const {
        if (edge.lying) return *edge.lying;
        const Vec3 out = outwards(edge), up = normal(edge), back = up * (edge.outer ? 0 : lean);
        // Not equal_range, whose subrange clang 14 cannot compile.
        const auto place = [&](const Edge& other) { return other.places[1 - end]; };
        const std::span<const Edge> meeting(std::ranges::lower_bound(byEnd_[1 - end], edge.places[end], {}, place),
                                            std::ranges::upper_bound(byEnd_[1 - end], edge.places[end], {}, place));
        for (const Edge& other : meeting.first(std::min(meeting.size(), mostNeighbours))) {
            const double bend = dot(out, outwards(other));
            if (!other.lying && dot(normal(other), up) > 0.95 && bend > -0.9)
                return math::limited((out + outwards(other)) / (1 + bend), 1.2) - back;
        }
        return out - back;
    }

    void addQuad(const Edge& edge) {
        const Vec3 along = direction(edge), out = outwards(edge), up = normal(edge), start = position(edge.ends[0]);
        const double perUnit = 1 / (options_.stroke * options_.width * fringeWidthsPerRepeat);
        // The profile carries on from one edge to the next in the same line, and differs from line to line.
        const double phase = (dot(start, along) + 1.618 * dot(start, out) + 2.414 * dot(start, up)) * perUnit +
                             dot(out + up * 0.7, {0.37, 0.59, 0.83}) + double(options_.seed % 1000) * 0.618;
        const auto first = static_cast<uint>(count_ + made_.sources.size());
        for (int end = 0; end < 2; ++end)
            for (const bool tip : {false, true}) {
                const Vec3 reach = tip ? wayOut(edge, end) * options_.width : Vec3{};
                const double distance = dot(position(edge.ends[end]) + reach - start, along);
                made_.sources.push_back(edge.ends[end]);
                made_.vertices.push_back(fringeVertex({float(reach.x), float(reach.y), float(reach.z)},
                                                      float(phase - std::floor(phase) + distance * perUnit),
                                                      edge.outer));
                made_.vertices.back().twoSided |= packedRival(edge.rival);
            }
        for (const uint corner : {0, 1, 3, 0, 3, 2}) made_.indices.push_back(first + corner);
    }

    std::span<const float> vertices_;
    uint stride_, count_;
    FringeOptions options_;
    std::array<std::vector<Edge>, 2> byEnd_;  // the fringed edges, by the place of their start and of their end
    Fringes made_;
};

}  // namespace

FringeVertex fringeVertex(const std::array<float, 3>& reach, float along, bool twoSided) {
    return {{glm::packHalf1x16(reach[0]), glm::packHalf1x16(reach[1]), glm::packHalf1x16(reach[2])}, twoSided, along};
}

std::array<float, 3> reachOf(const FringeVertex& vertex) {
    const auto& [x, y, z] = vertex.reach;
    return {glm::unpackHalf1x16(x), glm::unpackHalf1x16(y), glm::unpackHalf1x16(z)};
}

void checkFringes(const char* call, const FringeOptions& options) {
    if (!(options.width >= 1e-4 && options.width <= 1e4))
        fail("{}: width is {:g}; pass 0.0001 to 10000, in the mesh's units", call, options.width);
    if (!(options.stroke >= 0.01 && options.stroke <= 100))
        fail("{}: stroke is {:g}; pass 0.01 to 100", call, options.stroke);
    if (!(options.angle >= 0 && options.angle <= pi))
        fail("{}: angle is {:g}; pass an angle in radians from 0 to pi", call, options.angle);
    if (options.distance) requirePositive(call, "distance", *options.distance);
}

Fringes makeFringes(std::span<const float> vertices, uint stride, std::span<const uint> indices,
                    const FringeOptions& options) {
    if (vertices.empty()) return {};
    return FringeMaker(vertices, stride, options).make(indices);
}

}  // namespace corsac::draw
