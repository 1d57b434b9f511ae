// The changes that fringes make to a mesh.

#include "frame/geometry.hpp"

#include "base/fail.hpp"
#include "frame/limits.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::draw {

namespace {

void attach(Geometry& geometry, std::span<const FringeVertex> vertices, uint indexCount,
            std::optional<double> distance) {
    std::array<float, 3> reach{};
    for (const FringeVertex& vertex : vertices) {
        const std::array<float, 3> own = reachOf(vertex);
        for (int axis = 0; axis < 3; ++axis) reach[axis] = std::max(reach[axis], std::fabs(own[axis]));
    }
    geometry.fringes = {.vertices = {vertices.begin(), vertices.end()},
                        .indexCount = indexCount,
                        .perDistance = distance ? float(1 / *distance) : 0,
                        .faceBounds = geometry.bounds};
    for (int axis = 0; axis < 3; ++axis) geometry.bounds.extent[axis] += reach[axis];
    geometry.uses |= useFringes;
}

}  // namespace

void Geometry::copyToFringes() {
    const std::size_t faces = faceVertexCount();
    const auto fit = [&](auto& list) {
        if (list.empty()) return;
        list.resize(vertexCount);
        for (std::size_t i = 0; i < fringes.sources.size(); ++i) list[faces + i] = list[fringes.sources[i]];
    };
    fit(colors), fit(skin), fit(tangents), fit(secondUvs);
}

void MeshState::setFringes(const char* call, const FringeOptions& options) {
    const Geometry& old = live(call);
    if (old.format) fail("{}: the mesh has a format of its own; make one with a stride of 8 or 9", call);
    checkFringes(call, options);
    Fringes made = makeFringes(std::span(old.vertices).first(std::size_t{old.faceVertexCount()} * old.stride),
                               old.stride, std::span(old.indices).first(old.faceIndexCount()), options);
    if (old.faceVertexCount() + made.sources.size() > maxMeshVertices ||
        old.faceIndexCount() + made.indices.size() > maxMeshIndices)
        fail("{}: {} fringes take the mesh over the limits of {} vertices and {} indices; split it, or raise `angle`",
             call, made.indices.size() / 6, maxMeshVertices, maxMeshIndices);
    clearFringes(call);
    if (made.indices.empty()) return;
    Geometry& next = edit(true);
    next.vertices.reserve(next.vertices.size() + made.sources.size() * next.stride);
    for (const std::size_t source : made.sources)
        for (uint i = 0; i < next.stride; ++i) next.vertices.push_back(next.vertices[source * next.stride + i]);
    next.indices.insert(next.indices.end(), made.indices.begin(), made.indices.end());
    next.vertexCount += made.sources.size();
    attach(next, made.vertices, made.indices.size(), options.distance);
    next.fringes.sources = std::move(made.sources);
    next.copyToFringes();
}

void MeshState::markFringes(const char* call, std::span<const FringeVertex> vertices, uint indexCount,
                            std::optional<double> distance) {
    const Geometry& old = live(call);
    if (old.uses & useFringes || vertices.size() > old.vertexCount || indexCount > old.indices.size())
        fail("{}: the fringes are not the end of the mesh; mark them once, after setting all of its geometry", call);
    if (!vertices.empty()) attach(edit(true), vertices, indexCount, distance);
}

void MeshState::clearFringes(const char* call) {
    if (!(live(call).uses & useFringes)) return;
    Geometry& next = edit(true);
    next.indices.resize(next.faceIndexCount());
    next.vertexCount = next.faceVertexCount();
    next.vertices.resize(std::size_t{next.vertexCount} * next.stride);
    next.bounds = next.fringes.faceBounds;
    next.fringes = {};
    next.uses &= ~useFringes;
    next.copyToFringes();
}

}  // namespace corsac::draw
