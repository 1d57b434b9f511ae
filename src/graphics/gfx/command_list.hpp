#pragma once

// A submission as plain data: Commands writes it, and a backend reads it. Everything in it has been checked, and it
// keeps alive all that it points to.

#include "gfx/state.hpp"

#include <variant>

namespace corsac::gfx {

struct BufferCopy {
    std::uint64_t from, to, bytes;
};

// When a submission's timestamps were reached.
struct Timings {
    bool ready = false;         // it stays false if the submission fails
    std::vector<double> gpuMs;  // from the first; zeros if the device has no timer
    std::vector<double> cpuMs;  // how long the backend took to encode all that comes before each
};

namespace command {

struct BeginPass {
    std::uint32_t pass;
    Size size;
};
struct EndPass {};
struct SetPipeline {
    Pipeline* pipeline;
};
struct SetState {
    RenderState state;
};
struct SetArea {
    PixelRect viewport, scissor;
};
struct SetBindings {
    std::uint32_t set, index;  // in CommandList::sets
};
struct Push {
    std::uint32_t first, bytes;  // in CommandList::pushed
};
struct SetVertices {
    std::uint32_t index;
    BufferState* buffer;
    std::uint64_t offset;
};
struct SetIndices {
    BufferState* buffer;
    std::uint64_t offset;
    IndexType type;
};
struct Draw {
    bool indexed;
    IndexedIndirectDraw numbers;
};
struct DrawIndirect {
    bool indexed;
    BufferState* buffer;
    std::uint64_t offset;
    std::uint32_t count;
};
struct Compute {
    std::array<std::uint32_t, 3> groups;
    BufferState* indirect;  // or null
    std::uint64_t offset;
};
struct ClearColor {
    PixelRect rect;
    std::uint32_t target;
    Float4 color;
};
struct ClearDepth {
    PixelRect rect;
    std::optional<float> depth;
    std::optional<std::uint8_t> stencil;
};
struct ClearTexture {
    TextureState* texture;
};
struct CopyBuffer {
    BufferState *from, *to;
    std::uint32_t first, count;  // in CommandList::copies
};
struct CopyTexels {
    bool toTexture;
    TextureState* texture;
    Region region;
    BufferState* buffer;
    std::uint64_t offset;
    std::uint32_t rowTexels;
};
struct CopyTexture {
    TextureState *from, *to;
    Region source, destination;
    std::optional<Filter> scaling;
};
struct Timestamp {
    std::uint32_t index;
};

using Any = std::variant<BeginPass, EndPass, SetPipeline, SetState, SetArea, SetBindings, Push, SetVertices, SetIndices,
                         Draw, DrawIndirect, Compute, ClearColor, ClearDepth, ClearTexture, CopyBuffer, CopyTexels,
                         CopyTexture, Timestamp>;

}  // namespace command

// `Read` covers shaders, vertices, indices, indirect records and a read-only depth target. `Write` is a shader's.
enum class Access : std::uint8_t { Read, Write, Target, CopyFrom, CopyTo };

// Part of a resource, as half-open ranges of x, y, layer and level. A buffer's bytes lie along x. The default is all.
struct Extent {
    std::array<std::uint64_t, 4> low{}, high{UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX};

    static Extent of(const Region& region);
    static Extent ofBytes(std::uint64_t first, std::uint64_t end) { return {{first}, {end, 1, 1, 1}}; }
    bool overlaps(const Extent& other) const;
};

struct Use {
    std::shared_ptr<Resource> resource;
    bool isTexture;
    Access access;
    bool replaces = false;  // the step needs nothing that the texture held, in any layer or level
    Extent extent;
    std::uint32_t previous = 0, depth = 0;  // working memory of findBarriers
};

// A pass, a dispatch, a copy, or a timestamp between them. Its commands and uses run up to those of the next.
struct Step {
    std::uint32_t firstCommand, firstUse;
    bool runsShaders;
    bool barrier = false;  // it must wait for all earlier steps
};

// A binding, as one slot takes it.
struct Bound {
    const Binding* binding;
    TextureState* texture;  // never null in a texture's slot
    const Sampler* sampler;
};

// The resources for one shape of set, in the order of its slots.
struct BoundSet {
    std::shared_ptr<BindingsState> bindings;
    ProgramState* program;  // the first that used it
    std::uint32_t set, first;
};

struct CommandList {
    std::vector<Step> steps;
    std::vector<command::Any> commands;
    std::vector<Use> uses;
    std::vector<Pass> passes;
    std::vector<std::pair<Program, Pipeline*>> pipelines;  // each once
    std::vector<BoundSet> sets;
    std::vector<Bound> bound;
    std::vector<std::byte> pushed;
    std::vector<BufferCopy> copies;
    std::shared_ptr<Timings> timings;  // null if it has no timestamp

    std::span<const command::Any> commandsOf(std::size_t step) const;
    std::span<Use> usesOf(std::size_t step);
    // Keeps the vectors' memory.
    void clear();
};

Stamp newStamp();

// Divides the steps into phases, inside which none depends on another, and marks the first of each as a barrier. A
// texture is used in one way throughout a phase, so a backend can change all their layouts at the barrier.
void findBarriers(CommandList& list);

}  // namespace corsac::gfx
