#include "base/parallel.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace corsac {

void parallelFor(std::size_t count, std::size_t grain, const void* body,
                 void (*call)(const void*, std::size_t, std::size_t)) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                      [&](const auto& run) { call(body, run.begin(), run.end()); });
}

}  // namespace corsac
