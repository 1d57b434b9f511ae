#pragma once

// The types that <corsac/physics2d.hpp> and <corsac/physics3d.hpp> share.

#include <cstdint>
#include <optional>

namespace corsac::physics {

enum class BodyType : std::uint8_t {
    Static,     ///< moves only when it is put somewhere
    Kinematic,  ///< moves at the velocity that it is given, and nothing stops it
    Dynamic,    ///< is moved by gravity, forces and collisions
};

/// Whether two shapes have begun to touch, or have parted.
enum class Phase : std::uint8_t { Begin, End };

/// It stands upright. The height includes both round ends.
struct Capsule {
    double radius = 0, height = 0;
};

/// The range of a joint's angle, travel or length.
struct Limits {
    double low = 0, high = 0;
};

struct Motor {
    double speed = 0;
    std::optional<double> force;  ///< the most force or torque that it may use; as much as it needs unless given
};

}  // namespace corsac::physics
