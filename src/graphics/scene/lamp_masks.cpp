#include "scene/lamp_masks.hpp"

#include "base/parallel.hpp"
#include "scene/frustum.hpp"

#include <atomic>

namespace corsac::render {

using std::uint32_t;

uint32_t LampMasks::add(const draw::Frame& frame, const draw::Batch& batch, uint32_t end, const Vec3& origin,
                        std::span<const LampAtlas::Caster> casters) {
    if (end <= batch.first) return 0;
    if (batch.isQuads || batch.retained >= 0) return UINT32_MAX;
    if (masks_.size() < end) masks_.resize(end);
    const draw::Shading* shading = frame.shadingOf(batch);
    const bool moves = shading && shading->program && shading->program->hasVertex;
    const float margin = moves ? float(shading->options.reach.value_or(1e18)) : 0;

    // Four spheres side by side: their x, y and z, and the square of their radius.
    using Lanes = Frustum::Lanes;
    std::array<std::array<Lanes, 4>, LampAtlas::mostLamps / 4> spheres{};
    for (std::size_t i = 0; i < casters.size(); ++i) {
        const auto& [center, radius] = casters[i].reach;
        const std::array numbers{center.x, center.y, center.z, radius * radius};
        for (std::size_t part = 0; part < 4; ++part) spheres[i / 4][part][i % 4] = float(numbers[part]);
    }
    const auto maskOf = [&](const Frustum::Box& box) {
        uint32_t mask = 0;
        for (std::size_t group = 0; 4 * group < casters.size(); ++group) {
            Lanes squared{};
            for (int axis = 0; axis < 3; ++axis) {
                const Lanes gap = draw::magnitude(spheres[group][axis] - box.center[axis]) - box.extent[axis] - margin;
                squared += draw::higher(gap, Lanes{}) * gap;
            }
            const draw::Ints bits = (squared <= spheres[group][3]) & draw::Ints{1, 2, 4, 8};
            mask |= uint32_t(bits[0] | bits[1] | bits[2] | bits[3]) << 4 * group;
        }
        return mask;
    };

    constexpr std::size_t masksPerWorker = 4096;
    std::atomic<uint32_t> all = 0;
    parallelFor(end - batch.first, masksPerWorker, [&](std::size_t from, std::size_t to) {
        uint32_t found = 0;
        for (std::size_t i = batch.first + from; i < batch.first + to; ++i) {
            draw::Placed& placed = frame.instances[i];
            const Frustum::Spread bounds(frame.parts[placed.appearance().part].bounds);
            found |= masks_[i] =
                maskOf(Frustum::boxOf(placed.settle(), draw::floatsOf(placed.position() - origin), bounds));
        }
        all |= found;
    });
    return all;
}

}  // namespace corsac::render
