#pragma once

#include "frame/frame.hpp"
#include "frame/packed_mesh.hpp"
#include "gfx/stream.hpp"
#include "scene/arena.hpp"

namespace corsac::render {

// Where a frame's part lies in the arenas.
struct PartPlace {
    std::uint32_t firstIndex;
    std::int32_t firstVertex;
    draw::Packing packing;
    const draw::VertexFormat* format;
};

// The meshes of one renderer, in arenas: one for each size of vertex, one of indices, and one of the colours and skins
// that few have.
class MeshStore {
public:
    MeshStore(const gfx::DevicePtr& device, gfx::Stream& stream, std::uint64_t maxArenaBytes = std::uint64_t{1} << 31);

    void release(const draw::Geometry& geometry) const;
    void reserve(std::uint64_t vertexBytes, std::uint64_t indexBytes);

    // Has the next frame upload this piece, so that the one which first draws a large mesh need not upload it all.
    // Unless all of its pieces come in order, that frame does so as usual.
    void preload(draw::MeshPiece piece) { pieces_.push_back({std::move(piece), {}}); }

    // Finds room for those of the frame's geometries that are new or changed, and packs them. If there is none it
    // throws, and they take no room.
    void admit(const draw::Frame& frame);
    // After that, uploads them. Gives the table of parts for shaders.
    gfx::Slice prepare(gfx::Commands& commands, const draw::Frame& frame);
    std::span<const PartPlace> places() const { return places_; }

    // Of vertices of that size, once a mesh that has them has been admitted.
    const Arena& vertices(std::uint32_t bytes = sizeof(draw::PackedVertex)) const {
        return arenas_->vertices.at(bytes);
    }
    const Arena& indices() const { return arenas_->indices; }
    const Arena& extras() const { return arenas_->extras; }
    std::span<Arena* const> arenas() const { return arenas_->all; }

private:
    struct Arenas {
        Arena indices, extras;
        std::map<std::uint32_t, Arena> vertices;  // by the bytes in one
        std::vector<Arena*> all;
    };
    struct GpuAllocation;
    struct Upload {
        const draw::Geometry* geometry;
        GpuAllocation* allocation;
        gfx::Slice staged;  // vertices, indices, extras
    };

    struct Piece : draw::MeshPiece {
        gfx::Slice staged;
    };

    Arena& verticesOf(std::uint32_t bytes) const;
    GpuAllocation& allocationOf(const draw::Geometry& geometry) const;
    void resize(GpuAllocation& allocation, const draw::Geometry& geometry) const;
    void admitPieces();
    void copyPieces(gfx::Commands& commands);
    void stage();
    void copy(gfx::Commands& commands);

    gfx::DevicePtr device_;
    gfx::Stream& stream_;
    std::uint64_t maxArenaBytes_;
    draw::Stamp id_;
    std::shared_ptr<Arenas> arenas_;
    std::vector<Upload> uploads_;
    std::vector<Piece> pieces_;
    std::vector<gfx::BufferCopy> copies_;
    std::vector<PartPlace> places_;
};

}  // namespace corsac::render
