#pragma once

#include "physics2d/state.hpp"

namespace corsac::physics2d {

// A query's filter, made ready for one world.
class Sieve {
public:
    Sieve(const WorldState& world, const Filter& filter, const char* call)
        : filter_(filter), layers_(filter.layers.empty() && filter.ignores.empty()
                                       ? physics::allLayers
                                       : world.layers.filter(filter.layers, filter.ignores, call)),
          isOpen_(layers_ == physics::allLayers && !filter.type && filter.except.empty()) {}

    bool passes(b2Fixture* fixture) const {
        if (fixture->IsSensor() && !filter_.sensors) return false;
        return isOpen_ || passes(*shapeOf(fixture).body, shapeOf(fixture).surface);
    }

    // For lists of bodies, which go by the body's own layer.
    bool passes(const BodyState& body) const { return isOpen_ || passes(body, body.surface); }

private:
    bool passes(const BodyState& body, const Surface& surface) const {
        return (layers_ >> surface.layer & 1) && (!filter_.type || body.type == *filter_.type) &&
               std::ranges::none_of(filter_.except, [&](const Body& other) { return other.state().get() == &body; });
    }

    const Filter& filter_;
    physics::LayerSet layers_;
    bool isOpen_;
};

}  // namespace corsac::physics2d
