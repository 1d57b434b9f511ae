#pragma once

#include "lights2d/plan.hpp"

#include <corsac/raw_draw.hpp>

#include <memory>

namespace corsac::lights2d {

// Has a compute program fill a texture with the light, ahead of the frame's passes, and blends that with the view.
// Shading each light as geometry would fill every pixel many times, which is far slower.
class Renderer {
public:
    void render(Draw& draw, Plan plan, const Color& ambient, double haze);

private:
    struct Job {
        Plan plan;
        gfx::Texture target;
    };

    gfx::Program light_, show_;
    // One for each call in the latest frame. The next empties them, so a frame that was skipped leaves no work behind.
    std::vector<std::shared_ptr<Job>> jobs_;
    std::vector<gfx::Texture> spare_;
    std::uint64_t ownerId_ = 0, frame_ = 0;
};

}  // namespace corsac::lights2d
