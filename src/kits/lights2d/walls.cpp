#include "lights2d/walls.hpp"

#include <algorithm>

namespace corsac::lights2d {

Box Box::around(std::span<const Edge> edges) {
    Box box{edges[0].a, edges[0].a};
    for (const auto& [a, b] : edges)
        box = {{std::min({box.low.x, a.x, b.x}), std::min({box.low.y, a.y, b.y})},
               {std::max({box.high.x, a.x, b.x}), std::max({box.high.y, a.y, b.y})}};
    return box;
}

void appendLoop(std::vector<Edge>& edges, std::span<const Vec2> loop) {
    for (std::size_t i = 0; i < loop.size(); ++i)
        if (const Vec2 next = loop[(i + 1) % loop.size()]; next != loop[i]) edges.push_back({loop[i], next});
}

Walls::Walls(const std::vector<std::vector<Vec2>>& loops) {
    for (const std::vector<Vec2>& loop : loops) appendLoop(edges_, loop);
    if (!edges_.empty()) divide(0, edges_.size());
}

void Walls::divide(std::size_t first, std::size_t count) {
    constexpr std::size_t leafEdges = 8;
    const std::span<Edge> edges = std::span(edges_).subspan(first, count);
    const std::size_t index = branches_.size();
    const Box box = Box::around(edges);
    branches_.push_back({box, std::uint32_t(first), std::uint32_t(count <= leafEdges ? count : 0)});
    if (count > leafEdges) {
        const auto axis = box.high.x - box.low.x > box.high.y - box.low.y ? &Vec2::x : &Vec2::y;
        std::ranges::nth_element(edges, edges.begin() + std::ptrdiff_t(count / 2), {},
                                 [&](const Edge& edge) { return edge.a.*axis + edge.b.*axis; });
        divide(first, count / 2);
        divide(first + count / 2, count - count / 2);
    }
    branches_[index].next = std::uint32_t(branches_.size());
}

void Walls::findAround(Vec2 center, double radius, std::vector<Edge>& found) const {
    for (std::size_t i = 0; i < branches_.size();) {
        const Branch& branch = branches_[i];
        const bool isNear = branch.box.reaches(center, radius);
        if (isNear)
            found.insert(found.end(), edges_.begin() + branch.first, edges_.begin() + branch.first + branch.count);
        i = isNear ? i + 1 : branch.next;
    }
}

}  // namespace corsac::lights2d
