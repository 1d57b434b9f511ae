#pragma once

// The lights and cameras of a model's file. Each is named after its node.

#include <corsac/camera.hpp>
#include <corsac/lighting.hpp>

#include <string>

namespace corsac {

struct ModelLight : Light {
    std::string name;
};

struct ModelCamera : Camera {
    std::string name;
};

}  // namespace corsac
