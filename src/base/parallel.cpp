#include "base/parallel.hpp"

#ifdef __SANITIZE_THREAD__
#include <future>
#include <vector>
#else
#include <oneapi/tbb/parallel_for.h>
#endif

namespace corsac {

void parallelFor(std::size_t count, std::size_t grain, const void* body,
                 void (*call)(const void*, std::size_t, std::size_t)) {
#ifdef __SANITIZE_THREAD__
    // ThreadSanitizer cannot see how Debian's oneTBB orders its tasks, and suppressing it would hide every loop's body.
    const std::size_t parts = count / grain > 4 ? 4 : 2;
    std::vector<std::future<void>> runs;
    for (std::size_t i = 0; i < parts; ++i)
        runs.push_back(std::async(std::launch::async, call, body, count * i / parts, count * (i + 1) / parts));
    for (std::future<void>& run : runs) run.get();
#else
    // Workers wake late and unevenly, which small runs even out.
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, (grain + 3) / 4),
                      [&](const auto& run) { call(body, run.begin(), run.end()); });
#endif
}

}  // namespace corsac
