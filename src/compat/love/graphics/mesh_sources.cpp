#include "love/graphics/mesh_sources.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace corsac::love {

namespace {

// By location. shaders/vertex.glsl gives them other names.
constexpr std::array<std::string_view, 3> builtInAttributes{"VertexPosition", "VertexTexCoord", "VertexColor"};
constexpr std::uint64_t maxVerticesInCall = 1 << 30;

bool isSameSlice(const gfx::Slice& a, const gfx::Slice& b) {
    return a.buffer == b.buffer && a.offset == b.offset && a.size == b.size;
}

template <class Index>
std::uint32_t highestIndex(const MirroredBuffer& indices) {
    const std::span all(reinterpret_cast<const Index*>(indices.contents.bytes), indices.size() / sizeof(Index));
    return *std::ranges::max_element(all);
}

}  // namespace

void MeshSources::clear() {
    sources_.clear();
    program_ = {};
}

void MeshSources::add(Source source) {
    sources_.push_back(std::move(source));
    program_ = {};
}

void MeshSources::layOut(const gfx::Program& program) {
    if (std::ranges::find(sources_, builtInAttributes[0], &Source::name) == sources_.end())
        fail("Mesh must have an enabled VertexPosition attribute to be drawn.");
    program_ = {};
    buffers_.clear();
    std::vector<gfx::VertexBuffer> buffers(1);
    std::vector<gfx::Attribute> attributes;
    for (const gfx::Variable& input : program.reflection().inputs) {
        const bool isBuiltIn = input.location < int(builtInAttributes.size());
        const auto source =
            std::ranges::find(sources_, isBuiltIn ? builtInAttributes.at(input.location) : input.name, &Source::name);
        if (source == sources_.end()) {
            attributes.push_back(Painter::defaultAttribute(input.location));
            continue;
        }
        const auto place = std::ranges::find_if(buffers_,
                                                [&](const Source* other) {
                                                    return other->buffer == source->buffer &&
                                                           other->perInstance == source->perInstance;
                                                }) -
                           buffers_.begin();
        if (std::size_t(place) == buffers_.size()) {
            buffers_.push_back(&*source);
            buffers.push_back({source->stride, source->perInstance});
        }
        attributes.push_back({input.location, source->type, source->components, source->offset, int(place) + 1});
    }
    if (buffers.size() > gfx::maxVertexBuffers)
        fail("A shader can read the attributes of at most {} Meshes at once; put some of them in one Mesh.",
             gfx::maxVertexBuffers - 1);
    layout_ = {std::move(buffers), std::move(attributes)};
    program_ = program;
}

std::uint32_t MeshSources::verticesNamed(const MirroredBuffer& indices, gfx::IndexType type) {
    if (std::exchange(indicesVersion_, indices.version()) != indicesVersion_) {
        const std::uint32_t highest = type == gfx::IndexType::Uint16 ? highestIndex<std::uint16_t>(indices)
                                                                     : highestIndex<std::uint32_t>(indices);
        verticesNamed_ = std::min(highest, UINT32_MAX - 1) + 1;
    }
    return verticesNamed_;
}

bool MeshSources::repeats(Painter& painter, const TextureBase* texture, const Range& range) const {
    const Call* last = painter.repeatableCall(texture);
    return last && last->geometry == geometry_ && program_ && range == lastRange_ &&
           range.topology != gfx::Topology::Points && last->state.cull == painter.settings.meshCull &&
           !(range.indices && range.indices->hasChanged()) &&
           std::ranges::none_of(buffers_, [](const Source* source) { return source->buffer->hasChanged(); }) &&
           painter.repeatCall();
}

void MeshSources::draw(Painter& painter, TextureBase* texture, Range range) {
    if (repeats(painter, texture, range)) return;
    lastRange_ = range;
    painter.endBatch();
    Schedule& schedule = painter.schedule();
    schedule.open();
    if (const gfx::Program& program = painter.programFor(texture); program != program_) layOut(program);

    static const gfx::Slice none;
    const gfx::Slice& indices = range.indices ? range.indices->slice(schedule, range.indices->size()) : none;
    const std::uint32_t vertices =
        range.indices ? verticesNamed(*range.indices, range.indexType) : range.first + range.count;
    std::array<const gfx::Slice*, gfx::maxVertexBuffers> slices{&painter.defaultAttributes()};
    bool isSame = geometry_ && geometry_->layout == layout_ && geometry_->indexType == range.indexType &&
                  isSameSlice(geometry_->indices, indices);
    for (std::size_t i = 0; i < buffers_.size(); ++i) {
        const Source& source = *buffers_[i];
        const auto held = std::uint32_t(source.buffer->size() / source.stride);
        if (source.perInstance) range.instances = std::min(range.instances, held);
        // OpenGL would read past the end. With no sure meaning, such a mesh is better not drawn.
        if (!source.perInstance && range.indices && vertices > held) return;
        if (!source.perInstance && !range.indices)
            range.count = std::min(range.count, held - std::min(range.first, held));
        const std::uint32_t needed = std::min(source.perInstance ? range.instances : vertices, held);
        slices.at(i + 1) = &source.buffer->slice(schedule, std::size_t{needed} * source.stride);
    }
    if (std::uint64_t{range.count} * range.instances > maxVerticesInCall)
        fail("Cannot draw {} instances of {} vertices at once; draw at most 2^30 vertices.", range.instances,
             range.count);
    for (std::size_t i = 0; isSame && i <= buffers_.size(); ++i)
        isSame = isSameSlice(geometry_->vertices[i], *slices.at(i));
    if (!isSame) {
        Geometry geometry{true, layout_, {}, indices, range.indexType};
        for (const gfx::Slice* slice : std::span(slices).first(buffers_.size() + 1))
            geometry.vertices.push_back(*slice);
        geometry_ = std::make_shared<const Geometry>(std::move(geometry));
    }

    Call& call = painter.addPlacedCall(texture);
    call.geometry = geometry_;
    call.state.topology = range.topology;
    if (range.isCulled) call.state.cull = painter.settings.meshCull;
    call.first = range.first, call.count = range.count, call.instances = range.instances;
    painter.allowRepeats(call, texture);
}

}  // namespace corsac::love
