#include "scene/primitives.hpp"

#include "base/fail.hpp"
#include "frame/limits.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::draw {

namespace {

using Axis = std::array<float, 3>;

struct Builder {
    std::vector<float> vertices;
    std::vector<uint> indices;

    // A unit square, `lift` along its normal, on which the image's right and up are as given.
    void face(Axis normal, Axis right, Axis up, float lift) {
        const auto first = static_cast<uint>(vertices.size() / 8);
        for (const auto& [s, t] : {std::pair{0.F, 0.F}, {1, 0}, {1, 1}, {0, 1}}) {
            for (int i = 0; i < 3; ++i)
                vertices.push_back(normal[i] * lift + right[i] * (s - 0.5F) + up[i] * (t - 0.5F));
            vertices.insert(vertices.end(), {normal[0], normal[1], normal[2], s, 1 - t});
        }
        for (const uint corner : {0, 1, 2, 0, 2, 3}) indices.push_back(first + corner);
    }

    std::shared_ptr<Geometry> finish(bool closed) const {
        MeshState mesh;
        mesh.set("a built-in shape", vertices, indices, 8);
        mesh.geometry->closed = closed;
        return mesh.geometry;
    }
};

}  // namespace

std::shared_ptr<Geometry> makeCube() {
    Builder cube;
    cube.face({0, 0, 1}, {1, 0, 0}, {0, 1, 0}, 0.5);
    cube.face({0, 0, -1}, {-1, 0, 0}, {0, 1, 0}, 0.5);
    cube.face({1, 0, 0}, {0, 0, -1}, {0, 1, 0}, 0.5);
    cube.face({-1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 0.5);
    cube.face({0, 1, 0}, {1, 0, 0}, {0, 0, -1}, 0.5);
    cube.face({0, -1, 0}, {1, 0, 0}, {0, 0, 1}, 0.5);
    return cube.finish(true);
}

std::shared_ptr<Geometry> makePlane() {
    Builder plane;
    plane.face({0, 1, 0}, {1, 0, 0}, {0, 0, -1}, 0);
    return plane.finish(false);
}

std::shared_ptr<Geometry> makeSquare() {
    Builder square;
    square.face({0, 0, 1}, {1, 0, 0}, {0, 1, 0}, 0);
    return square.finish(false);
}

std::shared_ptr<Geometry> makeSphere(const char* call, int segments) {
    if (segments < 1 || segments > maxSphereSegments)
        fail("{}: segments is {}; pass 3 to {}", call, segments, maxSphereSegments);
    segments = std::max(segments, 3);
    const int rings = std::max(2, segments / 2);
    Builder sphere;
    for (int ring = 0; ring <= rings; ++ring)
        for (int segment = 0; segment <= segments; ++segment) {
            const double around = 2 * pi * (segment % segments) / segments, down = pi * ring / rings;
            const auto x = float(std::cos(around) * std::sin(down)), y = float(std::cos(down));
            const auto z = float(std::sin(around) * std::sin(down));
            sphere.vertices.insert(sphere.vertices.end(),
                                   {x, y, z, x, y, z, float(segment) / float(segments), float(ring) / float(rings)});
            if (ring == rings || segment == segments) continue;
            const uint above = ring * (segments + 1) + segment, below = above + segments + 1;
            if (ring > 0) sphere.indices.insert(sphere.indices.end(), {above, above + 1, below});
            if (ring < rings - 1) sphere.indices.insert(sphere.indices.end(), {above + 1, below + 1, below});
        }
    return sphere.finish(true);
}

}  // namespace corsac::draw
