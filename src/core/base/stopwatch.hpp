#pragma once

#include <cstdint>

namespace corsac {

class Stopwatch {
public:
    Stopwatch();
    // Since it was made.
    double ms() const;

private:
    std::int64_t startNs_;
};

}  // namespace corsac
