#pragma once

#include "frame/records.hpp"
#include "gfx/queue.hpp"
#include "gfx/stream.hpp"

namespace corsac::render {

// The memory that a frame's quads are recorded into, which the GPU reads in place, and the indices that draw them.
class QuadStore {
public:
    // As many as 16-bit indices reach. Longer runs are several commands of one indirect call.
    static constexpr std::uint32_t quadsPerCommand = 16384;

    explicit QuadStore(gfx::DevicePtr device);

    // Waits until the GPU is done with the frame before last.
    std::span<draw::Quad> open();
    // The quads so far are copied by the GPU, since the CPU reads this memory very slowly.
    std::span<draw::Quad> grow(std::size_t used);
    void submitted(gfx::Serial serial, std::size_t used);

    // Call it once in a submission, outside a pass.
    void prepare(gfx::Commands& commands, gfx::Stream& stream);
    const gfx::Buffer& quads() const { return slots_[current_].buffer; }
    // Has `call` draw those records, for a vertex stage that makes four corners of each.
    void setRange(gfx::DrawCall& call, gfx::Stream& stream, std::uint32_t first, std::uint32_t end) const;
    // Likewise for several ranges. Each has at most quadsPerCommand, and starts at the first index.
    void setCommands(gfx::DrawCall& call, gfx::Stream& stream,
                     std::span<const gfx::IndexedIndirectDraw> commands) const;

private:
    struct Slot {
        gfx::Buffer buffer;
        gfx::Serial serial = 0;
        int sparseFrames = 0;
    };

    // A buffer that this frame has outgrown, and the part of it that was filled.
    struct Outgrown {
        gfx::Buffer buffer;
        std::uint64_t first, end;
    };

    std::span<draw::Quad> room() const;

    gfx::DevicePtr device_;
    std::array<Slot, gfx::framesInFlight> slots_;
    std::vector<Outgrown> outgrown_;
    std::size_t current_ = 0;
    gfx::Slice indices_;
    bool hasIndices_ = false;
};

}  // namespace corsac::render
