#include "physics/checks.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace corsac::physics {

namespace {

// The sign of a NaN means nothing, and differs between processors.
double shown(double value) { return std::isnan(value) ? std::abs(value) : value; }

}  // namespace

void refuseRange(double value, double low, double high, const char* call, const char* name) {
    fail("{}: {} is {}; pass a number from {:g} to {:g}", call, name, shown(value), low, high);
}

void refuseVector(Vec2 value, double most, const char* call, const char* name) {
    fail("{}: {} is {}, {}; pass numbers from {:g} to {:g}", call, name, shown(value.x), shown(value.y), -most, most);
}

void refuseVector(Vec3 value, double most, const char* call, const char* name) {
    fail("{}: {} is {}, {}, {}; pass numbers from {:g} to {:g}", call, name, shown(value.x), shown(value.y),
         shown(value.z), -most, most);
}

Capsule checked(Capsule capsule, double least, const char* call) {
    within(capsule.radius, least, reach / 2, call, "the capsule's radius");
    finite(capsule.height, call, "the capsule's height");
    if (capsule.height < 2 * capsule.radius)
        fail("{}: the capsule's height is {}, and its radius {}; the height includes both ends, so pass {} or more",
             call, capsule.height, capsule.radius, 2 * capsule.radius);
    return capsule;
}

Limits checked(Limits limits, const char* call) {
    if (!(limits.low <= limits.high))
        fail("{}: the limits are {} and {}; pass two numbers, the lower first", call, shown(limits.low),
             shown(limits.high));
    return {std::clamp(limits.low, -reach, reach), std::clamp(limits.high, -reach, reach)};
}

}  // namespace corsac::physics
