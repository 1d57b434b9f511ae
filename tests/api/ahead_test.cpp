// The pipelines that a frame has compiled for later ones.

#include "drawing.hpp"

#include "gfx/state.hpp"
#include "programs/programs.hpp"

namespace {

using namespace corsac;

class CompilingAhead : public Drawing {
protected:
    // Gives how many pipelines the program has after a frame of `body`.
    template <class Body>
    std::size_t pipelinesAfter(const gfx::Program& program, const Body& body) {
        render([&] {
            draw.setCamera({.position = {0, 0, 3}, .target = {0, 0, 0}});
            body();
        });
        return program.data()->pipelines.size();
    }

    std::shared_ptr<render::Programs> programs = render::Programs::shared();
};

TEST_F(CompilingAhead, ADaySkyPreparesTheNight) {
    const gfx::Program program = programs->named("sky.vert", "sky.frag");
    const auto sky = [&](const Color& stars) {
        return pipelinesAfter(program, [&] { draw.setLighting({.sky = Sky{.moon = {0, 0, 0}, .stars = stars}}); });
    };
    const std::size_t byDay = sky({0, 0, 0});
    EXPECT_EQ(byDay, 4);
    EXPECT_EQ(sky({1, 1, 1}), byDay);
}

TEST_F(CompilingAhead, ALightOutOfSightPreparesTheMeshesThatItWillReach) {
    const gfx::Program program = programs->of(render::meshStages, nullptr, true);
    const auto cube = [&](std::optional<double> lightZ) {
        return pipelinesAfter(program, [&] {
            if (lightZ) draw.pointLight(0, 0, *lightZ, 2);
            draw.cube(0, 0, 0);
        });
    };
    EXPECT_EQ(cube({}), 1) << "a scene with no lights compiles nothing for them";
    EXPECT_EQ(cube(50), 2);
    EXPECT_EQ(cube(1), 2);
}

}  // namespace
