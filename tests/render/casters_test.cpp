#include "scene/frustum.hpp"

#include <corsac/random.hpp>
#include <corsac/vector.hpp>

#include <gtest/gtest.h>

namespace corsac::render {
namespace {

using namespace draw;
using namespace math;

Vec3 anyDirection(Random& random) { return normalized(Vec3{random.normal(), random.normal(), random.normal()}); }

// Its ends are the likeliest to go wrong.
double anyShare(Random& random) { return std::clamp(random.number(-0.3, 1.3), 0.0, 1.0); }

View anyView(Random& random) {
    View view;
    ViewSetup& setup = view.setup;
    const Vec3 position = anyDirection(random) * std::pow(10, random.number(0, 7));
    setup.lens = Lens::Camera;
    setup.camera = {.position = position,
                    .target = position + anyDirection(random),
                    .up = anyDirection(random),
                    .fov = random.number(0.2, 2.4),
                    .near = random.number(0.05, 2)};
    if (random.number(0, 1) < 0.3) setup.camera.orthoHeight = random.number(2, 80), setup.camera.near -= 60;
    if (random.number(0, 1) < 0.3) setup.curvature = random.number(0, 0.01);
    const ShadowOptions shadows{.distance = random.number(5, 200),
                                .cascades = static_cast<int>(random.number(1, 5)),
                                .split = anyShare(random),
                                .blend = anyShare(random),
                                .filter = 6 * anyShare(random),
                                .normalBias = 8 * anyShare(random),
                                .size = static_cast<int>(random.number(16, 2048))};
    setup.lighting = checkedLighting({.lights = {{.dir = anyDirection(random), .shadows = shadows}}});
    return view;
}

// Follows a lookup as shaders/lighting.glsl makes it, from a point that the camera sees to a caster that a tap finds.
TEST(Casters, NoneThatALookupCanFindIsCulled) {
    Random random(3);
    int checked = 0;
    for (int round = 0; round < 300; ++round) {
        const View view = anyView(random);
        const Camera& camera = view.setup.camera;
        const ShadowOptions& options = view.setup.lighting.shadows;
        const Size size{static_cast<int>(random.number(100, 1000)), 400};
        const Layout layout = layoutOf(view, {size, size}, false);
        const Optics optics = opticsOf(view.setup, layout, false);
        const std::array<Cascade, 4> cascades = fitCascades(view.setup, layout, optics);
        const Vec3 sun = view.setup.lighting.lights[0].vector;
        const Vec3 right = normalized(cross(optics.forward, camera.up)), up = cross(right, optics.forward);

        for (int i = 0; i < options.cascades; ++i) {
            const Cascade& cascade = cascades[i];
            const Frustum map(cascade.toClip, {}), prism(cascade.toClip, {}, cascade.casters);
            const double split = i ? cascades[i - 1].far : std::max(camera.near, -options.distance);
            const double from = i ? split - options.blend * (split - (i > 1 ? cascades[i - 2].far : 0)) : split;
            for (int sample = 0; sample < 100; ++sample) {
                const double depth = std::lerp(from, cascade.far, anyShare(random));
                const double height = camera.orthoHeight.value_or(2 * depth * std::tan(camera.fov / 2));
                Vec3 at = optics.eye + optics.forward * depth + up * (height * (anyShare(random) - 0.5)) +
                          right * (height * (anyShare(random) - 0.5) * size.width / size.height);
                at.y += optics.curvature.dropAt(at.x, at.z);
                const Vec3 tap = normalized(cross(sun, anyDirection(random))) * (std::sqrt(2) * (options.filter + 1));
                at = at + (anyDirection(random) * options.normalBias + tap) * cascade.texel -
                     sun * (60 * anyShare(random));
                const Frustum::Box caster{{float(at.x), float(at.y), float(at.z), 0}, {}};
                if (!map.see(caster).visible) continue;
                ++checked;
                ASSERT_TRUE(prism.see(caster).visible) << "round " << round << ", cascade " << i;
            }
        }
    }
    EXPECT_GT(checked, 50000);
}

}  // namespace
}  // namespace corsac::render
