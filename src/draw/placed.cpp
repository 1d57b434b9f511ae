#include "draw/placed.hpp"

#include "base/parallel.hpp"
#include "draw/model_stack.hpp"

namespace corsac::draw {

void Placed::settle() {
    if (angle_ != 0) set(turned(axes(), vector(3), angle_), position_, look());
}

void settle(std::span<Placed> instances) {
    parallelFor(instances.size(), instancesPerTask, [&](std::size_t first, std::size_t end) {
        for (Placed& placed : instances.subspan(first, end - first)) placed.settle();
    });
}

}  // namespace corsac::draw
