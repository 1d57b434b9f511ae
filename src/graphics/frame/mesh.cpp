#include <corsac/mesh.hpp>

#include "frame/geometry.hpp"
#include "frame/vertex_format.hpp"

namespace corsac {

Mesh::Mesh() : data_(std::make_shared<draw::MeshState>()) {}

Mesh::Mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices, int stride) : Mesh() {
    data_->set("assets:mesh", vertices, indices, stride);
}

Mesh::Mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices,
           const std::vector<VertexAttribute>& format)
    : Mesh() {
    data_->geometry->format = &draw::formatOf("assets:mesh", format);
    data_->set("assets:mesh", vertices, indices, 0);
}

void Mesh::update(std::span<const float> vertices, std::span<const std::uint32_t> indices, int stride) {
    data_->set("mesh:update", vertices, indices, stride);
}

// A geometry that is shared is copied before it changes.
Mesh Mesh::copy() const {
    data_->live("mesh:copy");
    Mesh made;
    made.data_->geometry = data_->geometry;
    return made;
}

void Mesh::setColors(std::span<const std::uint8_t> rgba) { data_->setColors("mesh:setColors", rgba); }
void Mesh::setFringes(const FringeOptions& options) { data_->setFringes("mesh:setFringes", options); }
void Mesh::clearFringes() { data_->clearFringes("mesh:clearFringes"); }
void Mesh::release() { data_->geometry.reset(); }

int Mesh::vertexCount() const { return static_cast<int>(data_->live("mesh.vertexCount").faceVertexCount()); }
int Mesh::indexCount() const { return static_cast<int>(data_->live("mesh.indexCount").faceIndexCount()); }
int Mesh::fringeIndexCount() const { return static_cast<int>(data_->live("mesh.fringeIndexCount").fringes.indexCount); }
int Mesh::stride() const { return static_cast<int>(data_->live("mesh.stride").stride); }

std::span<const VertexAttribute> Mesh::format() const {
    const draw::VertexFormat* format = data_->live("mesh.format").format;
    return format ? format->attributes : std::span<const VertexAttribute>();
}

std::span<const float> Mesh::vertices() const {
    const draw::Geometry& geometry = data_->live("mesh.vertices");
    return std::span(geometry.vertices).first(std::size_t{geometry.faceVertexCount()} * geometry.stride);
}

std::span<const std::uint32_t> Mesh::indices() const {
    const draw::Geometry& geometry = data_->live("mesh.indices");
    return std::span(geometry.indices).first(geometry.faceIndexCount());
}

}  // namespace corsac
