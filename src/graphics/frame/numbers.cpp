#include "frame/numbers.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <string_view>

namespace corsac::draw {

void failUnusable(const char* call, const char* names, std::initializer_list<double> values) {
    const double* worst = std::ranges::max_element(
        values, {}, [](double value) { return std::isnan(value) ? INFINITY : std::fabs(value); });
    std::string_view name = names;
    for (const double* value = values.begin(); value != worst; ++value) name.remove_prefix(name.find(' ') + 1);
    if (values.size() > 1) name = name.substr(0, name.find(' '));
    if (std::isnan(*worst))
        fail("{}: {} is NaN; look for a division of zero by zero, and pass a finite number", call, name);
    fail("{}: {} is {:g}; pass a finite number, well within ±{:g}", call, name, *worst, maxMagnitude);
}

void requireUsable(const char* call, const char* name, const Vec3& vector) {
    requireUsable(call, name, vector.x + vector.y + vector.z);
    requireUsable(call, name, std::max({std::fabs(vector.x), std::fabs(vector.y), std::fabs(vector.z)}));
}

void requireUsable(const char* call, const char* name, const Color& color) {
    requireUsable(call, name, Vec3{color.r, color.g, color.b});
    requireUsable(call, name, color.a);
}

void failNegative(const char* call, const char* name, double value) {
    requireUsable(call, name, value);
    fail("{}: {} is {:g}; pass 0 or more", call, name, value);
}

void requirePositive(const char* call, const char* name, double value) {
    requireUsable(call, name, value);
    if (value <= 0) fail("{}: {} is {:g}; pass more than 0", call, name, value);
}

}  // namespace corsac::draw
