#include "scene/mesh_store.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "frame/vertex_format.hpp"
#include "scene/uniforms.hpp"

#include <corsac/error.hpp>

#include <algorithm>

namespace corsac::render {

namespace {

// Below this, waking the workers costs more than it saves.
constexpr std::uint64_t parallelBytes = 1 << 20;

}  // namespace

struct MeshStore::GpuAllocation : draw::GpuAllocation {
    // In the order of a geometry's packed bytes.
    std::array<std::pair<Arena*, Arena::Range*>, 3> ranges(Arenas& all) {
        return {{{vertexArena, &vertices}, {&all.indices, &indices}, {&all.extras, &extras}}};
    }

    ~GpuAllocation() override {
        if (const auto all = arenas.lock())
            for (const auto& [home, range] : ranges(*all)) home->free(*range);
    }

    std::weak_ptr<Arenas> arenas;
    Arena* vertexArena = nullptr;
    Arena::Range vertices, indices, extras;
    draw::Packing packing{};
    draw::Stamp version = 0, queuedIn = 0;
    std::size_t preloaded = 0;  // bytes
};

MeshStore::MeshStore(const gfx::DevicePtr& device, gfx::Stream& stream, std::uint64_t maxArenaBytes)
    : device_(device), stream_(stream), maxArenaBytes_(maxArenaBytes), id_(draw::newStamp()),
      arenas_(std::make_shared<Arenas>(
          Arenas{{device, 4, 4 << 20, maxArenaBytes},
                 {device, 4, 1 << 20, std::min<std::uint64_t>(maxArenaBytes, device->info().maxStorageBytes)}})) {
    verticesOf(sizeof(draw::PackedVertex));
    arenas_->all.insert(arenas_->all.end(), {&arenas_->indices, &arenas_->extras});
}

Arena& MeshStore::verticesOf(std::uint32_t bytes) const {
    const std::uint64_t start = bytes == sizeof(draw::PackedVertex) ? 15 << 20 : 1 << 20;
    arenas_->all.reserve(arenas_->vertices.size() + 3);
    const auto [at, isNew] = arenas_->vertices.try_emplace(bytes, device_, bytes, start, maxArenaBytes_);
    if (isNew) arenas_->all.push_back(&at->second);
    return at->second;
}

void MeshStore::release(const draw::Geometry& geometry) const {
    std::erase_if(geometry.allocations, [&](const auto& allocation) { return allocation->arena == id_; });
}

void MeshStore::reserve(std::uint64_t vertexBytes, std::uint64_t indexBytes) {
    const std::uint64_t most = vertices().maxBytes();
    if (std::max(vertexBytes, indexBytes) > most)
        fail("draw:reserveMeshSpace: {} bytes are over the limit of {}; reserve less",
             std::max(vertexBytes, indexBytes), most);
    try {
        verticesOf(sizeof(draw::PackedVertex)).reserve(vertexBytes);
        arenas_->indices.reserve(indexBytes);
    } catch (const Error&) {
        fail("draw:reserveMeshSpace: the GPU has no room for {} MiB of vertices and {} MiB of indices; reserve less",
             vertexBytes >> 20, indexBytes >> 20);
    }
}

MeshStore::GpuAllocation& MeshStore::allocationOf(const draw::Geometry& geometry) const {
    for (const auto& allocation : geometry.allocations)
        if (allocation->arena == id_) return static_cast<GpuAllocation&>(*allocation);
    std::erase_if(geometry.allocations,
                  [](const auto& other) { return static_cast<GpuAllocation&>(*other).arenas.expired(); });
    Arena& vertices = verticesOf(draw::vertexBytes(draw::storedFormat(geometry)));
    auto& allocation =
        static_cast<GpuAllocation&>(*geometry.allocations.emplace_back(std::make_unique<GpuAllocation>()));
    allocation.arena = id_;
    allocation.arenas = arenas_;
    allocation.vertexArena = &vertices;
    return allocation;
}

void MeshStore::resize(GpuAllocation& allocation, const draw::Geometry& geometry) const {
    // An update can change the size of a mesh's vertices.
    if (const std::uint32_t bytes = draw::vertexBytes(draw::storedFormat(geometry));
        bytes != allocation.vertexArena->elementBytes())
        std::exchange(allocation.vertexArena, &verticesOf(bytes))->free(allocation.vertices);
    allocation.vertexArena->resize(allocation.vertices, geometry.vertexCount);
    arenas_->indices.resize(allocation.indices, geometry.indices.size());
    arenas_->extras.resize(allocation.extras, draw::extraPlacesOf(geometry).end);
}

void MeshStore::admitPieces() {
    std::erase_if(pieces_, [&](const Piece& piece) {
        GpuAllocation& allocation = allocationOf(*piece.geometry);
        if (allocation.version || allocation.preloaded != piece.first) return true;
        if (piece.first == 0) resize(allocation, *piece.geometry);
        allocation.preloaded = piece.end;
        allocation.packing = piece.packed->packing;
        if (piece.end == piece.packed->bytes.size()) allocation.version = piece.geometry->version;
        return false;
    });
}

void MeshStore::copyPieces(gfx::Commands& commands) {
    for (const Piece& piece : pieces_) {
        GpuAllocation& at = allocationOf(*piece.geometry);
        std::uint64_t start = 0;  // of the range, among the packed bytes
        for (const auto& [arena, range] : at.ranges(*arenas_)) {
            const std::uint64_t element = arena->elementBytes(), stop = start + range->size * element;
            const std::uint64_t first = std::max<std::uint64_t>(start, piece.first),
                                end = std::min<std::uint64_t>(stop, piece.end);
            if (first < end) {
                commands.copy(piece.staged.part(first - piece.first, end - first),
                              {arena->buffer(), range->offset * element + first - start, end - first});
                range->stored = (end - start) / element;
            }
            start = stop;
        }
    }
    pieces_.clear();
}

void MeshStore::stage() {
    for (Piece& piece : pieces_)
        piece.staged = stream_.copy(std::span(piece.packed->bytes).subspan(piece.first, piece.end - piece.first));
    std::uint64_t total = 0;
    for (Upload& upload : uploads_) {
        upload.staged = stream_.allocate(draw::packedSize(*upload.geometry));
        total += upload.staged.size;
    }
    const auto pack = [&](std::size_t first, std::size_t end) {
        for (const auto& [geometry, allocation, staged] : std::span(uploads_).subspan(first, end - first))
            allocation->packing = draw::pack(*geometry, staged.as());
    };
    if (total < parallelBytes)
        pack(0, uploads_.size());
    else
        parallelFor(uploads_.size(), 1, pack);
}

void MeshStore::copy(gfx::Commands& commands) {
    for (std::size_t kind = 0; kind < 3; ++kind) {
        for (std::size_t i = 0; i < uploads_.size(); ++i) {
            gfx::Slice& staged = uploads_[i].staged;
            const auto [arena, to] = uploads_[i].allocation->ranges(*arenas_)[kind];
            const std::uint64_t bytes = to->size * arena->elementBytes();
            if (bytes) copies_.push_back({staged.offset, to->offset * arena->elementBytes(), bytes});
            staged.offset += bytes;
            to->stored = to->size;
            const Upload* next = i + 1 < uploads_.size() ? &uploads_[i + 1] : nullptr;
            if (copies_.empty() || (next && next->staged.buffer == staged.buffer &&
                                    next->allocation->ranges(*arenas_)[kind].first == arena))
                continue;
            commands.copy(staged.buffer, arena->buffer(), copies_);
            copies_.clear();
        }
    }
    for (const Upload& upload : uploads_) upload.allocation->version = upload.geometry->version;
    uploads_.clear();
}

void MeshStore::admit(const draw::Frame& frame) {
    uploads_.clear();
    admitPieces();
    for (const draw::Part& part : frame.parts) {
        const draw::Geometry& geometry = *part.geometry;
        GpuAllocation& allocation = allocationOf(geometry);
        if (allocation.version == geometry.version || std::exchange(allocation.queuedIn, frame.stamp) == frame.stamp)
            continue;
        resize(allocation, geometry);
        uploads_.push_back({&geometry, &allocation, {}});
    }
    try {
        for (Arena* arena : arenas_->all) arena->makeRoom();
        stage();
    } catch (...) {
        for (const Upload& upload : uploads_) release(*upload.geometry);
        for (const Piece& piece : std::exchange(pieces_, {})) release(*piece.geometry);
        uploads_.clear();
        throw;
    }
}

gfx::Slice MeshStore::prepare(gfx::Commands& commands, const draw::Frame& frame) {
    for (Arena* arena : arenas_->all) arena->settle(commands);
    copyPieces(commands);
    copy(commands);

    places_.clear();
    gfx::Slice table = stream_.allocate(frame.parts.size() * sizeof(PartRecord));
    auto* record = table.as<PartRecord>();
    for (const draw::Part& part : frame.parts) {
        const GpuAllocation& at = allocationOf(*part.geometry);
        const auto firstVertex = static_cast<std::uint32_t>(at.vertices.offset),
                   extras = static_cast<std::uint32_t>(at.extras.offset);
        const draw::Geometry& geometry = *part.geometry;
        const draw::ExtraPlaces within = draw::extraPlacesOf(geometry);
        const std::uint32_t firstFringe = firstVertex + geometry.faceVertexCount();
        places_.push_back({static_cast<std::uint32_t>(at.indices.offset) + part.firstIndex,
                           static_cast<std::int32_t>(firstVertex), at.packing, draw::storedFormat(geometry)});
        *record++ = {at.packing,
                     extras - firstVertex,
                     extras + within.skin - 4 * firstVertex,
                     part.firstJoint,
                     (geometry.colors.empty() ? 0 : draw::useColors) | (part.skinned ? draw::useSkin : 0) |
                         (geometry.tangents.empty() ? 0 : draw::partTangents) |
                         (geometry.secondUvs.empty() ? 0 : draw::partSecondUvs),
                     extras + within.fringes - 3 * firstFringe,
                     firstFringe,
                     geometry.fringes.perDistance,
                     extras + within.tangents - firstVertex,
                     extras + within.secondUvs - 2 * firstVertex,
                     extras + within.morphs,
                     part.firstJoint + part.jointRows - draw::Part::rowsOfWeights(part.weightCount),
                     part.weightCount};
    }
    return table;
}

}  // namespace corsac::render
