#include "formats/square.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace corsac::formats {

namespace {

// The colours weighted by alpha, and alpha, added up over a square of the picture.
std::array<double, 4> sumOver(const Pixels& picture, double left, double top, double side) {
    const auto overlap = [&](int pixel, double start) {
        return std::min(pixel + 1.0, start + side) - std::max<double>(pixel, start);
    };
    std::array<double, 4> sum = {};
    for (int y = std::max(0, static_cast<int>(top)); y < picture.height && y < top + side; ++y) {
        for (int x = std::max(0, static_cast<int>(left)); x < picture.width && x < left + side; ++x) {
            const std::uint8_t* pixel = &picture.rgba[4 * (static_cast<std::size_t>(y) * picture.width + x)];
            const double weight = overlap(x, left) * overlap(y, top) * pixel[3];
            for (int channel = 0; channel < 3; ++channel) sum[channel] += weight * pixel[channel];
            sum[3] += weight;
        }
    }
    return sum;
}

}  // namespace

Pixels fitInSquare(const Pixels& picture, int side) {
    const double extent = std::max(picture.width, picture.height), step = extent / side;
    Pixels square{side, side, {}};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const std::array<double, 4> sum = sumOver(picture, x * step - (extent - picture.width) / 2,
                                                      y * step - (extent - picture.height) / 2, step);
            for (int channel = 0; channel < 3; ++channel)
                square.rgba.push_back(sum[3] > 0 ? std::lround(sum[channel] / sum[3]) : 0);
            square.rgba.push_back(std::lround(sum[3] / (step * step)));
        }
    }
    return square;
}

}  // namespace corsac::formats
