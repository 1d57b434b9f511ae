#pragma once

#include <vector>

namespace corsac {

/// Numbers or colours along a line from 0 to 1, blended in between.
template <class T>
struct Ramp {
    std::vector<T> values;   ///< at most 32
    std::vector<double> at;  ///< the place of each value, in rising order; evenly spaced unless given
};

}  // namespace corsac
