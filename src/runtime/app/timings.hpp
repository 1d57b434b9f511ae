#pragma once

#include <cstdint>
#include <map>

namespace corsac {

// The spread of any number of durations in bounded memory. A percentile is one of them, within 0.3% of the true one.
class Timings {
public:
    void add(double ms);
    // `share` runs from 0 to 1, which gives the exact maximum. Gives 0 if nothing was added.
    double percentile(double share) const;

private:
    struct Bucket {
        std::uint64_t count = 0;
        double longest = 0;
    };

    std::map<int, Bucket> buckets_;  // by the logarithm of the duration
    std::uint64_t count_ = 0;
};

}  // namespace corsac
