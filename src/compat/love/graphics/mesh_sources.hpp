#pragma once

#include "love/graphics/buffers.hpp"
#include "love/graphics/painter.hpp"

namespace corsac::love {

// Where a Mesh finds its attributes and indices. Lua keeps those buffers alive.
class MeshSources {
public:
    struct Source {
        std::string name;
        MirroredBuffer* buffer = nullptr;
        gfx::Component type = gfx::Component::Float;
        int components = 0, offset = 0, stride = 0;
        bool perInstance = false;
    };
    struct Range {
        gfx::Topology topology = gfx::Topology::Triangles;
        std::uint32_t first = 0, count = 0, instances = 1;
        MirroredBuffer* indices = nullptr;
        gfx::IndexType indexType = gfx::IndexType::Uint32;
        bool isCulled = true;  // by the current mode
        friend bool operator==(const Range&, const Range&) = default;
    };

    void clear();
    void add(Source source);
    // At the painter's placement. It draws only as far as all the buffers reach.
    void draw(Painter& painter, TextureBase* texture, Range range);

private:
    bool repeats(Painter& painter, const TextureBase* texture, const Range& range) const;
    void layOut(const gfx::Program& program);
    std::uint32_t verticesNamed(const MirroredBuffer& indices, gfx::IndexType type);

    std::vector<Source> sources_;
    gfx::Program program_;  // that these two are for
    gfx::VertexLayout layout_;
    std::vector<const Source*> buffers_;  // one source of each, after the painter's defaults
    std::shared_ptr<const Geometry> geometry_;
    Range lastRange_;  // as it was asked for
    std::uint64_t indicesVersion_ = 0;
    std::uint32_t verticesNamed_ = 0;
};

}  // namespace corsac::love
