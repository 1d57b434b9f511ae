#pragma once

// What the public handles refer to. A backend derives from the resources, and hangs its own objects on the rest.

#include <corsac/gfx/draw_call.hpp>

#include <map>
#include <utility>

namespace corsac::gfx {

// Names one step or one list of commands. No two are equal, and none is 0.
using Stamp = std::uint64_t;

struct Resource {
    virtual ~Resource() = default;

    std::shared_ptr<void> note;  // what the code that made it keeps with it
    Stamp readIn = 0;            // the last step that listed all of it as read
    // Working memory of findBarriers.
    Stamp phase = 0;
    std::uint32_t lastUse = 0;
    bool writtenInPhase = false;
};

struct BufferState : Resource {
    std::uint64_t size = 0;
    std::byte* mapped = nullptr;
};

struct TextureState : Resource {
    TextureOptions options;
    bool copiesFrom = true, copiesTo = true;  // a window's image may allow neither
};

// There is one for each different layout, and it lasts as long as the process.
struct VertexLayoutState {
    std::vector<VertexBuffer> buffers;
    std::vector<Attribute> attributes;
    // For each buffer: where its last attribute ends in a vertex, and what its offset must be a multiple of.
    std::array<int, maxVertexBuffers> ends{}, alignments{};
    friend auto operator<=>(const VertexLayoutState&, const VertexLayoutState&) = default;
};

struct BindingsState {
    // Where a list of commands holds these entries, checked against one shape of set.
    struct Match {
        Stamp list = 0, step = 0;  // the step is the last that listed their uses
        std::uint32_t shape = 0, index = 0;
    };

    std::vector<Binding> entries;  // by binding and element
    Match first;                   // nearly always the only one, which then needs no allocation
    std::vector<Match> more;
};

struct BackendObject {
    virtual ~BackendObject() = default;
};

// All that a pipeline depends on, beside its program.
struct PipelineKey {
    Constants constants{};
    const VertexLayoutState* layout = nullptr;
    TargetFormats targets;
    Topology topology = Topology::Triangles;
    BlendState blend;
    ColorMask colorMask;
    bool wireframe = false, alphaToCoverage = false;
    std::uint8_t padding = 0;

    friend bool operator<(const PipelineKey& a, const PipelineKey& b) { return std::memcmp(&a, &b, sizeof a) < 0; }
    friend bool operator==(const PipelineKey& a, const PipelineKey& b) { return std::memcmp(&a, &b, sizeof a) == 0; }
};
static_assert(std::has_unique_object_representations_v<PipelineKey>);

// A combination that has been checked.
struct Pipeline {
    ProgramState* program = nullptr;
    PipelineKey key;
    Stamp usedIn = 0;  // a list of commands
    std::unique_ptr<BackendObject> backend;
};

struct ProgramState {
    // The slots of one set. Sets of any programs that have the same `shape` take the same resources in the same way.
    struct Set {
        std::span<const Slot> slots;
        std::uint32_t shape = 0;
    };

    std::string name;
    std::vector<std::uint32_t> vertex, fragment, compute;
    Reflection reflection;
    std::array<Set, maxSets> sets;

    std::unique_ptr<BackendObject> backend;
    std::map<PipelineKey, Pipeline> pipelines;  // last, since a worker that compiles one reads all the rest
};

}  // namespace corsac::gfx
