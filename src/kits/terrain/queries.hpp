#pragma once

// Questions and edits, on checked arguments. They read the world itself, and never a mesh.

#include "terrain/solids.hpp"

namespace corsac::terrain {

inline constexpr double maxTravel = 10000;  // of a ray or a body

std::optional<double> heightAt(const World& world, double x, double z, double below);
std::optional<MaterialId> materialAt(const World& world, const Vec3& point);
// `direction` has length 1. Without `solids`, these three see only the ground.
std::optional<Hit> raycast(const World& world, const Vec3& origin, const Vec3& direction, double distance,
                           const Solids* solids = nullptr);
// Along a line of sight, which may curve.
std::optional<Hit> raycast(const World& world, const Ray& ray, double distance, const Solids* solids = nullptr);
Movement move(const World& world, const Vec3& position, const Vec3& motion, const Body& body,
              const Solids* solids = nullptr);

// With no material these dig. They change every block or, if they throw, none.
void editBall(const char* call, World& world, const Vec3& center, double radius, std::optional<MaterialId> material);
void editBox(const char* call, World& world, const Vec3& from, const Vec3& to, std::optional<MaterialId> material);

}  // namespace corsac::terrain
