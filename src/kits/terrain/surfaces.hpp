#pragma once

#include <corsac/terrain.hpp>

namespace corsac::terrain {

inline constexpr double maxObjectHeight = 128;

// What a physics world needs of a terrain. Once that is released, there is no land and no water.
class Surfaces {
public:
    static constexpr int side = 8;  // of a square, in blocks

    // Throws if the terrain has been released.
    Surfaces(const Terrain& terrain, const char* call);

    // The corners of the triangles of a square's ground, and of the solid objects that reach into it.
    std::vector<Vec3> triangles(int x, int z) const;
    // It rises with each edit. That of a square is what it was when that square's triangles last changed.
    std::uint64_t revision() const;
    std::uint64_t revisionOf(int x, int z) const;

    // `direction` has length 1.
    std::optional<Hit> raycast(const Vec3& origin, const Vec3& direction, double distance) const;
    // For a point in the ground, the height at which the air above it begins.
    std::optional<double> surfaceAbove(const Vec3& point) const;
    std::optional<double> water() const;

private:
    const Terrain::Impl* impl() const { return terrain_.impl_->get(); }

    Terrain terrain_;
};

}  // namespace corsac::terrain
