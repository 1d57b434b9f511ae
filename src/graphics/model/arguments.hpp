#pragma once

// Checks of what games pass to poses. Each gives the value back, or fails.

#include "base/fail.hpp"
#include "frame/numbers.hpp"
#include "model/transform.hpp"

namespace corsac::model {

inline double finite(double value, const char* call, const char* name) {
    if (!std::isfinite(value)) fail("{}: {} is {}; pass a finite number", call, name, value);
    return value;
}

inline double seconds(double value, const char* call, const char* name) {
    if (!std::isfinite(value) || value < 0) fail("{}: {} is {}; pass 0 or more seconds", call, name, value);
    return value;
}

inline double share(double value, const char* call, const char* name) {
    if (!(value >= 0 && value <= 1)) fail("{}: {} is {}; pass 0 to 1", call, name, value);
    return value;
}

inline glm::dvec3 point(const Vec3& value, const char* call, const char* name) {
    if (!draw::usable(value.x, value.y, value.z)) draw::requireUsable(call, name, value);
    return precise(value);
}

// Of length 1.
inline glm::dvec3 heading(const Vec3& value, const char* call, const char* name) {
    const double length = glm::length(point(value, call, name));
    if (!(length > 0)) fail("{}: {} has no length; pass a direction, such as {{ 0, 1, 0 }}", call, name);
    return precise(value) / length;
}

// As in Draw::rotate, an axis of no length turns nothing.
inline glm::dquat turning(double angle, const Vec3& axis, const char* call) {
    const double length = glm::length(point(axis, call, "the axis"));
    finite(angle, call, "angle");
    return angle != 0 && length > 0 ? glm::angleAxis(angle, precise(axis) / length) : glm::dquat(1, 0, 0, 0);
}

}  // namespace corsac::model
