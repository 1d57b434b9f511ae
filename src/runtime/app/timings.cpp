#include "app/timings.hpp"

#include <algorithm>
#include <cmath>

namespace corsac {

void Timings::add(double ms) {
    constexpr double bucketsPerDoubling = 256, shortestMs = 1e-4;
    Bucket& bucket = buckets_[static_cast<int>(std::floor(std::log2(std::max(ms, shortestMs)) * bucketsPerDoubling))];
    ++bucket.count;
    bucket.longest = std::max(bucket.longest, ms);
    ++count_;
}

double Timings::percentile(double share) const {
    std::uint64_t seen = 0;
    for (const auto& [_, bucket] : buckets_) {
        seen += bucket.count;
        if (static_cast<double>(seen) >= share * static_cast<double>(count_)) return bucket.longest;
    }
    return 0;
}

}  // namespace corsac
