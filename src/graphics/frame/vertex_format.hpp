#pragma once

// Vertices that are not PackedVertex: how they are stored, and how a program finds its inputs in them.

#include "frame/packed_vertex.hpp"
#include "frame/program.hpp"

#include <corsac/gfx/program.hpp>
#include <corsac/mesh.hpp>

namespace corsac::draw {

#include "frame/attributes.inc"

// Each lives as long as the process, so equal formats have one address.
struct VertexFormat {
    std::vector<VertexAttribute> attributes;  // none if the vertices come packed
    std::vector<int> offsets;                 // of those, in bytes
    uint bytes = 0, numbers = 0;              // in a vertex
    uint given = 0;                           // a bit for the location of each standard attribute that it has
    gfx::VertexLayout layout;                 // for stages that read no other attributes
};

// With null, those of a PackedVertex.
inline uint vertexBytes(const VertexFormat* format) { return format ? format->bytes : sizeof(PackedVertex); }

gfx::VertexLayout packedLayout();
// That of a WideVertex, which the stages for a PackedVertex read too.
const VertexFormat& wideFormat();
// How the GPU holds a geometry's vertices; null for PackedVertex.
inline const VertexFormat* storedFormat(const Geometry& geometry) {
    return geometry.wide ? &wideFormat() : geometry.format;
}

// Checks a game's attributes, and lays them out.
const VertexFormat& formatOf(const char* call, std::span<const VertexAttribute> attributes);

// Throws unless a mesh of that format, or with null a standard one, has each attribute that the program declares.
void requireAttributes(const char* call, const Program& program, const VertexFormat* format);
// For a format that has them.
gfx::VertexLayout layoutFor(const Program& program, const VertexFormat& format);

// The least and the greatest of each component of the standard attributes, by their locations.
using AttributeRanges = std::array<std::array<std::array<float, 4>, 2>, firstOwnAttribute>;

// Throws for a number that its attribute cannot hold. There is at least one vertex.
AttributeRanges checkVertices(const char* call, const VertexFormat& format, std::span<const float> vertices);
// Writes `format.bytes` for each.
void packVertices(const VertexFormat& format, std::span<const float> vertices, std::byte* out);

}  // namespace corsac::draw
