#pragma once

#include "love/graphics/buffers.hpp"
#include "love/graphics/painter.hpp"

namespace corsac::love {

// The records of a SpriteBatch. While they stay the same they are kept on the GPU, and those out of sight are skipped.
class SpriteList {
public:
    MirroredBuffer records;

    // The index must be within `records`.
    void set(std::size_t index, const Quad& quad) {
        reinterpret_cast<Quad*>(records.contents.bytes)[index] = quad;
        records.contents.change(index * sizeof quad, (index + 1) * sizeof quad);
    }
    // At the painter's placement.
    void draw(Painter& painter, TextureBase& texture, std::size_t first, std::size_t count);

private:
    struct Box {
        Point middle, reach;
    };

    std::span<const Quad> quads() const;
    void findBoxes(std::size_t end);
    void drawStored(Painter& painter, TextureBase& texture, std::size_t first, std::size_t end);

    gfx::Buffer buffer_;
    std::vector<gfx::Bindings> bindings_;  // of that, for each call's worth of records
    std::vector<Box> boxes_;               // around each block of them
    std::uint64_t boxesVersion_ = 0;
};

}  // namespace corsac::love
