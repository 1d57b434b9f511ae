#pragma once

// Bullet's vectors and transforms, which the whole layer computes with, and boxes along the axes.

#include <corsac/math.hpp>

#include <LinearMath/btTransform.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace corsac::physics3d {

using Vector = btVector3;
using Transform = btTransform;

inline const Vector zero{0, 0, 0}, upwards{0, 1, 0};

inline Vector in(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Vec3 out(const Vector& v) { return {v.x(), v.y(), v.z()}; }
inline Vector all(double value) { return {value, value, value}; }
inline Transform translation(const Vector& to) { return Transform(btMatrix3x3::getIdentity(), to); }
inline Vector unit(const Vector& v, const Vector& otherwise) {
    const double squared = v.length2();
    return squared > 1e-28 ? v / std::sqrt(squared) : otherwise;
}
// The part of `v` in the plane with that normal.
inline Vector across(const Vector& v, const Vector& normal) { return v - normal * v.dot(normal); }
inline Vector limited(const Vector& v, double most) { return v.length2() > most * most ? v * (most / v.length()) : v; }

struct Box {
    Vector low = all(INFINITY), high = all(-INFINITY);

    static Box around(const Vector& center, const Vector& half) { return {center - half, center + half}; }
    Vector center() const { return (low + high) / 2; }
    Vector half() const { return (high - low) / 2; }
    void add(const Vector& point) { low.setMin(point), high.setMax(point); }
    void add(const Box& other) { low.setMin(other.low), high.setMax(other.high); }
    Box grown(double by) const { return {low - all(by), high + all(by)}; }
    Box swept(const Vector& motion) const {
        Box both = *this;
        both.add({low + motion, high + motion});
        return both;
    }
    Box placed(const Transform& place) const { return around(place * center(), place.getBasis().absolute() * half()); }
    bool meets(const Box& other) const {
        return (low.x() <= other.high.x()) & (low.y() <= other.high.y()) & (low.z() <= other.high.z()) &
               (high.x() >= other.low.x()) & (high.y() >= other.low.y()) & (high.z() >= other.low.z());
    }
    bool holds(const Box& other) const { return Box{other.high, other.low}.meets({low, high}); }

    // The fractions of `motion` between which `moving` meets this box. There are none if the first is the greater.
    std::pair<double, double> crossing(const Box& moving, const Vector& motion) const {
        double enter = 0, leave = 1;
        for (int i = 0; i < 3; ++i) {
            const double before = low[i] - moving.high[i], after = high[i] - moving.low[i];
            if (motion[i] == 0) {
                if (before > 0 || after < 0) return {2, 0};
                continue;
            }
            enter = std::max(enter, (motion[i] > 0 ? before : after) / motion[i]);
            leave = std::min(leave, (motion[i] > 0 ? after : before) / motion[i]);
        }
        return {enter, leave};
    }
};

// A reference to something callable, which allocates nothing and must outlive it.
template <class... Arguments>
class Visitor {
public:
    template <class Call>
    Visitor(const Call& call)
        : call_(&call), invoke_([](const void* erased, Arguments... arguments) {
              (*static_cast<const Call*>(erased))(arguments...);
          }) {}
    void operator()(Arguments... arguments) const { invoke_(call_, arguments...); }

private:
    const void* call_;
    void (*invoke_)(const void*, Arguments...);
};

}  // namespace corsac::physics3d
