#pragma once

// What a backend offers. Everything here belongs to one thread.

#include "gfx/format.hpp"
#include "gfx/state.hpp"

#include <corsac/error.hpp>

namespace corsac::gfx {

// Counts the submissions of all a device's queues, from 1.
using Serial = std::uint64_t;

struct OutOfMemory : Error {
    using Error::Error;
};

// `doing` completes "while ...".
[[noreturn]] void failForMemory(const char* doing);

// Runs `body`, for what can be done without. Gives false if it ran out of memory.
template <class Body>
bool ifMemoryAllows(const Body& body) {
    try {
        body();
        return true;
    } catch (const OutOfMemory&) {
        return false;
    }
}

// What a device can do with textures of one format.
struct FormatSupport {
    bool sampled = false, filtered = false, target = false, blended = false, storage = false, scaled = false;
};

struct DeviceInfo {
    std::string name;
    bool software = false;  // the CPU does the drawing
    bool wireframe = false;
    int maxSize = 0, maxVolumeSize = 0, maxLayers = 0, maxTargets = 0;
    std::uint32_t sampleCounts = 1;  // the sum of those that colour, depth and stencil all take
    std::uint64_t maxUniformBytes = 0, maxStorageBytes = 0;
    std::uint64_t uniformAlignment = 1, storageAlignment = 1;
    std::uint32_t maxIndirectDraws = 0;
    std::array<int, 4> maxSlots{};  // in one program, by SlotKind
    std::array<std::uint32_t, 3> maxGroups{}, maxGroupSize{};
    std::uint32_t maxGroupThreads = 0;
    std::array<FormatSupport, formatCount> formats{};
    std::array<std::array<bool, 4>, std::size_t(Component::Int32) + 1> attributes{};  // by type, then components - 1

    const FormatSupport& supportOf(Format format) const { return formats.at(std::size_t(format)); }
    // Every device can draw into one of the two formats that have a stencil.
    Format depthStencilFormat() const;
    // The largest usable count that is at most `wanted`.
    int sampleCount(int wanted) const;
};

class Device {
public:
    virtual ~Device() = default;

    const DeviceInfo& info() const { return info_; }

    // `replaced` is a texture that will not be used again. If the new one fits in its memory it takes that over, so
    // that a size which changes in every frame does not hold memory for each frame in flight.
    Texture createTexture(TextureOptions options, Texture replaced = {});
    Buffer createBuffer(std::uint64_t bytes, Memory memory = Memory::Device);

    // Checks such a call, and has a worker compile its pipeline, so that the frame which first draws it need not. Only
    // the program, constants, layout and state are read.
    void prepare(const DrawCall& call, const TargetFormats& targets);
    void prepare(const Dispatch& dispatch);

    virtual Serial lastSubmitted() const = 0;
    virtual bool finished(Serial serial) = 0;
    virtual void waitFor(Serial serial) = 0;
    // Waits for everything, destroys all that was dropped, and saves the pipeline cache. Never throws.
    virtual void settle() = 0;
    // Milliseconds spent in waitFor so far.
    virtual double waitedMs() const = 0;
    // What the driver has handed out.
    virtual std::uint64_t memoryBytes() const = 0;

protected:
    // The arguments have been checked.
    virtual std::shared_ptr<TextureState> makeTexture(const TextureOptions& options, Texture replaced) = 0;
    virtual std::shared_ptr<BufferState> makeBuffer(std::uint64_t bytes, Memory memory) = 0;
    virtual void compileAhead(Pipeline& pipeline) = 0;

    DeviceInfo info_;
};

using DevicePtr = std::shared_ptr<Device>;

}  // namespace corsac::gfx
