#include "draw2d/quad_store.hpp"

namespace corsac::render {

namespace {

constexpr std::uint64_t startBytes = 4096 * sizeof(draw::Quad);
constexpr int sparseFramesKept = 300;

}  // namespace

QuadStore::QuadStore(gfx::DevicePtr device)
    : device_(std::move(device)), indices_(device_->createBuffer(sizeof(std::uint16_t) * 6 * quadsPerCommand)) {
    for (Slot& slot : slots_) slot.buffer = device_->createBuffer(startBytes, gfx::Memory::Upload);
}

std::span<draw::Quad> QuadStore::room() const {
    return {reinterpret_cast<draw::Quad*>(quads().mapped()), quads().size() / sizeof(draw::Quad)};
}

std::span<draw::Quad> QuadStore::open() {
    Slot& slot = slots_[current_];
    device_->waitFor(slot.serial);
    outgrown_.clear();
    if (slot.sparseFrames > sparseFramesKept) {
        gfx::ifMemoryAllows([&] { slot.buffer = device_->createBuffer(slot.buffer.size() / 2, gfx::Memory::Upload); });
        slot.sparseFrames = 0;
    }
    return room();
}

std::span<draw::Quad> QuadStore::grow(std::size_t used) {
    gfx::Buffer larger = device_->createBuffer(2 * quads().size(), gfx::Memory::Upload);
    const std::uint64_t first = outgrown_.empty() ? 0 : outgrown_.back().end;
    outgrown_.push_back({std::move(slots_[current_].buffer), first, used * sizeof(draw::Quad)});
    slots_[current_] = {std::move(larger)};
    return room();
}

void QuadStore::submitted(gfx::Serial serial, std::size_t used) {
    Slot& slot = slots_[current_];
    slot.serial = serial;
    slot.sparseFrames = slot.buffer.size() > startBytes && used < room().size() / 4 ? slot.sparseFrames + 1 : 0;
    current_ = (current_ + 1) % slots_.size();
}

void QuadStore::prepare(gfx::Commands& commands, gfx::Stream& stream) {
    for (const auto& [buffer, first, end] : outgrown_)
        if (first < end) commands.copy(buffer, quads(), std::array{gfx::BufferCopy{first, first, end - first}});
    outgrown_.clear();
    if (hasIndices_) return;
    const gfx::Slice staged = stream.allocate(indices_.size);
    auto* index = staged.as<std::uint16_t>();
    for (std::uint32_t quad = 0; quad < quadsPerCommand; ++quad)
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3}) *index++ = 4 * quad + corner;
    commands.copy(staged, indices_);
    hasIndices_ = true;
}

void QuadStore::setRange(gfx::DrawCall& call, gfx::Stream& stream, std::uint32_t first, std::uint32_t end) const {
    constexpr std::uint32_t most = quadsPerCommand;
    call.state.cull = gfx::Cull::None;
    call.layout = {};
    call.indices = indices_;
    call.indexType = gfx::IndexType::Uint16;
    call.count = 6 * (end - first);
    call.baseVertex = int(4 * first);
    call.indirect = {};
    if (end - first > most) {
        const std::uint64_t bytes = (end - first + most - 1) / most * sizeof(gfx::IndexedIndirectDraw);
        call.indirect = stream.allocate(bytes).part(0, bytes);
        auto* command = call.indirect.as<gfx::IndexedIndirectDraw>();
        for (; first < end; first += most) *command++ = {6 * std::min(most, end - first), 1, 0, int(4 * first), 0};
    }
}

void QuadStore::setCommands(gfx::DrawCall& call, gfx::Stream& stream,
                            std::span<const gfx::IndexedIndirectDraw> commands) const {
    const std::uint32_t first = commands[0].baseVertex / 4;
    setRange(call, stream, first, first + commands[0].count / 6);
    if (commands.size() > 1 || commands[0].firstInstance != 0)
        call.indirect = stream.copy(commands).part(0, commands.size_bytes());
}

}  // namespace corsac::render
