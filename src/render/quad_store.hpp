#pragma once

#include "draw/records.hpp"
#include "gpu/commands.hpp"
#include "gpu/stream.hpp"

namespace corsac::render {

// The memory that a frame's quads are recorded into, which the GPU reads in place, and the indices that draw them.
class QuadStore {
public:
    // As many as 16-bit indices reach. Longer runs are several commands of one indirect call.
    static constexpr std::uint32_t quadsPerCommand = 16384;

    explicit QuadStore(gpu::DevicePtr device);

    // Waits until the GPU is done with the frame before last.
    std::span<draw::Quad> open();
    // The quads so far are copied by the GPU, since the CPU reads this memory very slowly.
    std::span<draw::Quad> grow(std::size_t used);
    void submitted(gpu::Serial serial, std::size_t used);

    // Call it once in a submission, outside a pass.
    void prepare(VkCommandBuffer commands, gpu::Stream& stream);
    const gpu::Buffer& quads() const { return slots_[current_].buffer; }
    VkBuffer indices() const { return indices_.handle(); }

private:
    struct Slot {
        gpu::Buffer buffer;
        gpu::Serial serial = 0;
        int sparseFrames = 0;
    };

    // A buffer that this frame has outgrown, and the part of it that was filled.
    struct Outgrown {
        gpu::Buffer buffer;
        VkDeviceSize first, end;
    };

    std::span<draw::Quad> room() const;

    gpu::DevicePtr device_;
    std::array<Slot, gpu::framesInFlight> slots_;
    std::vector<Outgrown> outgrown_;
    std::size_t current_ = 0;
    gpu::Buffer indices_;
    bool hasIndices_ = false;
};

}  // namespace corsac::render
