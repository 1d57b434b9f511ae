#pragma once

#include "frame/frame.hpp"
#include "frame/optics.hpp"
#include "gfx/stream.hpp"

namespace corsac::render {

// Writes the indices of translucent instances for one draw, with each one's triangles from back to front.
class TriangleOrder {
public:
    static bool canSort(const draw::Part& part);

    // Makes room for that many indices.
    void start(gfx::Stream& stream, std::size_t indexCount);
    // For a settled instance whose part it canSort. Gives the place of its first index in `indices`.
    std::uint32_t add(const draw::Frame& frame, const draw::Placed& placed, const draw::Matrix& toClip);
    gfx::Slice indices() const { return room_.buffer; }

private:
    struct Triangle {
        float depth;
        std::uint32_t first;  // index of its part
    };

    void findDepths(const draw::Frame& frame, const draw::Part& part, const std::array<float, 3>& ahead);
    void sort();

    gfx::Slice room_;
    std::uint32_t written_ = 0;
    std::vector<Triangle> triangles_, spare_;
};

}  // namespace corsac::render
