#include "scene/instances.hpp"

#include "base/parallel.hpp"

#include <atomic>

namespace corsac::draw {

namespace {

constexpr std::size_t instancesPerWorker = 4096;

Axes turnedSlowly(const Axes& axes, const Instance& instance) {
    const double length = std::hypot(double{instance.ax}, double{instance.ay}, double{instance.az});
    if (!(length > 1e-30)) return axes;
    return turned(axes, floatsOf(Pair{instance.ax, instance.ay} / length, Pair{instance.az / length, 0}),
                  quickAngle(instance.angle));
}

[[gnu::always_inline]] inline bool place(const Instance& it, const Affine3& model, Placed::Appearance appearance,
                                         Placed& out) {
    const Floats turn{it.ax, it.ay, it.az, it.angle}, axis{it.ax, it.ay, it.az, 0};
    if (!usable(magnitude(turn) + magnitude(Floats{it.qx, it.qy, it.qz, it.qw}))) [[unlikely]]
        return false;
    Affine3 placed{model.axes, {it.x, it.y, it.z}};
    if (it.qx != 0 || it.qy != 0 || it.qz != 0) placed = placed.rotated(it.qx, it.qy, it.qz, it.qw);
    if (it.angle != 0)
        placed.axes = std::fabs(it.angle) <= maxQuickAngle && isQuickAxis(axis) ? turned(placed.axes, axis, it.angle)
                                                                                : turnedSlowly(placed.axes, it);
    placed.axes = {placed.axes[0] * it.sx, placed.axes[1] * it.sy, placed.axes[2] * it.sz};
    appearance.color = multiplyColors(appearance.color, it.r | it.g << 8 | it.b << 16 | uint{it.a} << 24);
    appearance.uses |= usesOfColor(appearance.color);
    out.prefetchAhead();
    out.set(placed.axes, model.offset + placed.offset, appearance);
    return placed.usable();
}

}  // namespace

std::optional<std::size_t> placeInstances(std::span<const Instance> instances, const Affine3& model,
                                          const Placed::Appearance& appearance, Placed* out) {
    std::atomic<bool> allGood = true;
    parallelFor(instances.size(), instancesPerWorker, [&](std::size_t first, std::size_t end) {
        bool good = true;
        for (; first < end; ++first) good &= place(instances[first], model, appearance, out[first]);
        if (!good) allGood = false;
    });
    for (std::size_t i = 0; !allGood && i < instances.size(); ++i)
        if (!place(instances[i], model, appearance, out[i])) return i;
    return std::nullopt;
}

}  // namespace corsac::draw
