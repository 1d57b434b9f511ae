#pragma once

#include <corsac/math.hpp>
#include <corsac/physics.hpp>
#include <corsac/triangles.hpp>
#include <corsac/voxel.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace corsac {
class Model;
class Pose;
}  // namespace corsac

namespace corsac::physics3d {

using physics::BodyType;
using physics::Capsule;

/// A rotation. Its length must be 1, to within a hundredth.
struct Quaternion {
    double x = 0, y = 0, z = 0, w = 1;
    friend bool operator==(const Quaternion&, const Quaternion&) = default;
};

/// It stands upright.
struct Cylinder {
    double radius = 0, height = 0;
};

/// The points that a convex hull is wrapped round.
struct Points : std::vector<Vec3> {
    using vector::vector;
    Points(std::vector<Vec3> points) : vector(std::move(points)) {}
    Points(const Mesh& mesh);
    Points(const Model& model);
    Points(const voxel::Model& model);

    /// For the engine's own use: under --watch it reads the model again, and gives nothing once that is released.
    std::function<std::optional<Points>()> reread;
};

/// What a shape of any form is made from. A model is taken at rest, and a pose as it is now.
struct Surface {
    Surface() = default;
    Surface(const Triangles& triangles);
    Surface(const Mesh& mesh);
    Surface(const Model& model);
    Surface(const Pose& pose);
    Surface(const voxel::Model& model);

    std::vector<double> positions;  ///< x, y and z of each vertex
    std::vector<std::uint32_t> indices;
    std::optional<voxel::Model> voxels;  ///< in place of those
    /// As in Points.
    std::function<std::optional<Surface>()> reread;
};

/// One shape of a body, or the shape of a query. Give exactly one of the first six members.
struct ShapeOptions {
    std::optional<Vec3> box;
    std::optional<double> sphere;  ///< its radius
    std::optional<Capsule> capsule;
    std::optional<Cylinder> cylinder;
    std::optional<Points> hull;
    std::optional<Surface> mesh;
    Vec3 scale = {1, 1, 1};  ///< of a hull or a mesh

    Vec3 offset;
    double angle = 0;  ///< about `axis`, before `quaternion`
    Vec3 axis = {0, 1, 0};
    Quaternion quaternion;

    // These are the body's unless they are given. See BodyOptions.
    std::optional<double> density, friction, bounce;
    std::optional<bool> sensor;
    std::optional<std::string> layer;
    std::optional<std::vector<std::string>> ignores;
    std::optional<bool> oneWay;
};

}  // namespace corsac::physics3d
