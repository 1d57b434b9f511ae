#include "render/quad_store.hpp"

namespace corsac::render {

namespace {

constexpr VkDeviceSize startBytes = 4096 * sizeof(draw::Quad);
constexpr int sparseFramesKept = 300;

}  // namespace

QuadStore::QuadStore(gpu::DevicePtr device)
    : device_(std::move(device)),
      indices_(device_, sizeof(std::uint16_t) * 6 * quadsPerCommand, gpu::Placement::Device) {
    for (Slot& slot : slots_) slot.buffer = {device_, startBytes, gpu::Placement::Upload};
}

std::span<draw::Quad> QuadStore::room() const {
    return {reinterpret_cast<draw::Quad*>(quads().data()), quads().size() / sizeof(draw::Quad)};
}

std::span<draw::Quad> QuadStore::open() {
    Slot& slot = slots_[current_];
    device_->waitFor(slot.serial);
    outgrown_.clear();
    if (slot.sparseFrames > sparseFramesKept) {
        gpu::ifMemoryAllows([&] { slot.buffer = {device_, slot.buffer.size() / 2, gpu::Placement::Upload}; });
        slot.sparseFrames = 0;
    }
    return room();
}

std::span<draw::Quad> QuadStore::grow(std::size_t used) {
    gpu::Buffer larger(device_, 2 * quads().size(), gpu::Placement::Upload);
    const VkDeviceSize first = outgrown_.empty() ? 0 : outgrown_.back().end;
    outgrown_.push_back({std::move(slots_[current_].buffer), first, used * sizeof(draw::Quad)});
    slots_[current_] = {std::move(larger)};
    return room();
}

void QuadStore::submitted(gpu::Serial serial, std::size_t used) {
    Slot& slot = slots_[current_];
    slot.serial = serial;
    slot.sparseFrames = slot.buffer.size() > startBytes && used < room().size() / 4 ? slot.sparseFrames + 1 : 0;
    current_ = (current_ + 1) % slots_.size();
}

void QuadStore::prepare(VkCommandBuffer commands, gpu::Stream& stream) {
    for (const auto& [buffer, first, end] : outgrown_) {
        const VkBufferCopy copy{first, first, end - first};
        vkCmdCopyBuffer(commands, buffer.handle(), quads().handle(), 1, &copy);
    }
    if (!outgrown_.empty()) gpu::barrier(commands);
    outgrown_.clear();
    if (hasIndices_) return;
    const gpu::Slice staged = stream.allocate(indices_.size());
    auto* index = staged.as<std::uint16_t>();
    for (std::uint32_t quad = 0; quad < quadsPerCommand; ++quad)
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) *index++ = 4 * quad + corner;
    const VkBufferCopy copy{staged.offset, 0, indices_.size()};
    vkCmdCopyBuffer(commands, staged.buffer, indices_.handle(), 1, &copy);
    gpu::barrier(commands);
    hasIndices_ = true;
}

}  // namespace corsac::render
