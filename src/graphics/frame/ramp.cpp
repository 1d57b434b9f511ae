#include "frame/ramp.hpp"

#include "base/fail.hpp"
#include "frame/numbers.hpp"

namespace corsac::draw {

namespace {

template <class T>
void check(const char* call, const char* name, const Ramp<T>& ramp) {
    const auto& [values, at] = ramp;
    if (values.size() > maxRampValues)
        fail("{}: {} has {} values; pass at most {}", call, name, values.size(), maxRampValues);
    if (!at.empty() && at.size() != values.size())
        fail("{}: {} has {} values and {} places in `at`; give a place for each", call, name, values.size(), at.size());
    for (const T& value : values) requireUsable(call, name, value);
    for (std::size_t i = 0; i < at.size(); ++i)
        if (!(at[i] >= (i ? at[i - 1] : 0) && at[i] <= 1))
            fail("{}: place {} of {}.at is {:g}; pass places from 0 to 1, in rising order", call, i + 1, name, at[i]);
}

template <class T>
T sample(const Ramp<T>& ramp, double place) {
    const std::size_t last = ramp.values.size() - 1;
    const auto placeOf = [&](std::size_t i) { return ramp.at.empty() ? double(i) / double(last) : ramp.at[i]; };
    if (last == 0 || place < placeOf(0)) return ramp.values[0];
    for (std::size_t i = 0; i < last; ++i)
        if (place < placeOf(i + 1))
            return mix(ramp.values[i], ramp.values[i + 1], (place - placeOf(i)) / (placeOf(i + 1) - placeOf(i)));
    return ramp.values[last];
}

}  // namespace

void checkRamp(const char* call, const char* name, const Ramp<double>& ramp) { check(call, name, ramp); }
void checkRamp(const char* call, const char* name, const Ramp<Color>& ramp) { check(call, name, ramp); }

double valueAt(const Ramp<double>& ramp, double place) { return ramp.values.empty() ? 0 : sample(ramp, place); }

Color valueAt(const Ramp<Color>& ramp, double place) {
    return ramp.values.empty() ? Color{0, 0, 0, 0} : sample(ramp, place);
}

Color mix(const Color& from, const Color& to, double share) {
    return {mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share), mix(from.a, to.a, share)};
}

}  // namespace corsac::draw
