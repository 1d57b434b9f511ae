#pragma once

// Rigid bodies and collision in 3D. Sizes are full sizes, Y is up, and the defaults suit a unit of one metre.

#include <corsac/physics3d/body.hpp>
#include <corsac/physics3d/joint.hpp>
#include <corsac/physics3d/shape.hpp>
#include <corsac/physics3d/vehicle.hpp>
#include <corsac/physics3d/world.hpp>
