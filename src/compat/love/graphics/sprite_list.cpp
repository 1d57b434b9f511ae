#include "love/graphics/sprite_list.hpp"

#include <algorithm>

namespace corsac::love {

namespace {

constexpr std::size_t spritesInBlock = 256;
// Fewer than this are cheaper to transform than to give a call of their own.
constexpr std::size_t spritesWorthACall = 64;

}  // namespace

std::span<const Quad> SpriteList::quads() const {
    return {reinterpret_cast<const Quad*>(records.contents.bytes), records.size() / sizeof(Quad)};
}

void SpriteList::findBoxes(std::size_t end) {
    const std::span<const Quad> all = quads();
    for (std::size_t first = boxes_.size() * spritesInBlock; first < end; first += spritesInBlock) {
        Point low{INFINITY, INFINITY}, high = -low;
        for (const Quad& quad : all.subspan(first, std::min(spritesInBlock, all.size() - first))) {
            for (const Point corner :
                 {quad.topLeft, quad.bottomLeft, quad.topRight, quad.bottomLeft - quad.topLeft + quad.topRight}) {
                low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
                high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
            }
        }
        boxes_.push_back({(low + high) * 0.5F, (high - low) * 0.5F});
    }
}

void SpriteList::drawStored(Painter& painter, TextureBase& texture, std::size_t first, std::size_t end) {
    constexpr std::size_t most = Painter::quadsPerCall, bytes = most * sizeof(Quad);
    while (first < end) {
        const std::size_t page = first / most, count = std::min(end, (page + 1) * most) - first;
        if (!bindings_[page])
            bindings_[page] = {
                {.buffer = {buffer_, page * bytes, std::min<std::uint64_t>(bytes, buffer_.size() - page * bytes)}}};
        Call& call = painter.addPlacedCall(&texture);
        call.bindings[Call::Records] = bindings_[page];
        call.first = std::uint32_t(first % most), call.count = std::uint32_t(count);
        first += count;
    }
}

void SpriteList::draw(Painter& painter, TextureBase& texture, std::size_t first, std::size_t count) {
    const std::size_t end = first + count;
    const std::span<const Quad> drawn = quads().subspan(first, count);
    if (count < spritesWorthACall) return painter.quads(texture, drawn, Space::Local);
    painter.endBatch();
    Schedule& schedule = painter.schedule();
    schedule.open();
    const gfx::Buffer* buffer = records.onDevice(schedule, count * sizeof(Quad));
    if (!buffer) return painter.copyQuads(texture, drawn);
    if (*buffer != buffer_) {
        buffer_ = *buffer;
        bindings_.assign(quads().size() / Painter::quadsPerCall + 1, {});
    }

    // Boxes repay their cost only if they last.
    const bool hasChanged = std::exchange(boxesVersion_, records.version()) != boxesVersion_;
    if (hasChanged) boxes_.clear();
    const Matrix matrix = painter.placedMatrix();
    if (hasChanged || !isFlat(matrix) || (painter.shader() && painter.shader()->movesVertices))
        return drawStored(painter, texture, first, end);
    findBoxes(end);
    const Affine to = Affine::of(matrix);
    const Point half = schedule.units() * 0.5F;
    std::size_t start = first;
    for (std::size_t block = first / spritesInBlock; block * spritesInBlock < end; ++block) {
        const auto [middle, reach] = boxes_[block];
        const Point offset = to(middle) - half, across = to.right * reach.x, down = to.down * reach.y;
        constexpr float slack = 1.001F;
        if (std::fabs(offset.x) > slack * (half.x + std::fabs(across.x) + std::fabs(down.x)) ||
            std::fabs(offset.y) > slack * (half.y + std::fabs(across.y) + std::fabs(down.y))) {
            drawStored(painter, texture, start, block * spritesInBlock);
            start = (block + 1) * spritesInBlock;
        }
    }
    drawStored(painter, texture, start, end);
}

}  // namespace corsac::love
