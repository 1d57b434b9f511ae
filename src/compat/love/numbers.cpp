#include "love/numbers.hpp"

#include <algorithm>
#include <limits>

namespace corsac::love {

float narrowed(double number) {
    constexpr double largest = std::numeric_limits<float>::max();
    return static_cast<float>(std::clamp(number, -largest, largest));
}

}  // namespace corsac::love
