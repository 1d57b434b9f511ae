#pragma once

#include "frame/records.hpp"

#include <corsac/lighting.hpp>

namespace corsac::draw {

// A light with a position, a radius and a colour, and nothing more.
struct PointLight {
    Vec3 position;
    float radius;
    std::array<float, 3> color;
    uint view;
    float intensity = 1;  // multiplies the colour, after a physical view has made that linear
};

// One that has a cone, shadows or another falloff too.
struct Lamp {
    PointLight light;
    Vec3 axis = {0, 0, -1};  // of length 1
    double angle = pi;       // half of its cone
    LampOptions options;     // with the shadows' clearance given
};

struct Cone {
    Vec3 dir;
    double angle;
};

// The light's own numbers must have been checked.
Lamp checkedLamp(const char* call, const PointLight& light, const std::optional<Cone>& cone,
                 const LampOptions& options);
// Options that are out of their range and not refused here are brought into it when they are used.
const ShadowOptions& checkedShadows(const char* call, const ShadowOptions& options);

}  // namespace corsac::draw
