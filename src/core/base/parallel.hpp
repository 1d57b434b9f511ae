#pragma once

#include <cstddef>

namespace corsac {

void parallelFor(std::size_t count, std::size_t grain, const void* body,
                 void (*call)(const void*, std::size_t, std::size_t));

// Calls `body(first, end)` on the workers, for runs that together cover 0..count, and waits. A count up to `grain` is
// not worth waking them for.
template <class Body>
void parallelFor(std::size_t count, std::size_t grain, const Body& body) {
    if (count <= grain) return body(0, count);
    parallelFor(count, grain, &body, [](const void* erased, std::size_t first, std::size_t end) {
        (*static_cast<const Body*>(erased))(first, end);
    });
}

}  // namespace corsac
