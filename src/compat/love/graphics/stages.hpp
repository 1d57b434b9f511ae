#pragma once

#include <corsac/gfx/program.hpp>

namespace corsac::love {

// The programs that draw when the game has set no shader.
struct Stages {
    static constexpr std::uint32_t fewSlots = 4, manySlots = 16;

    Stages();

    gfx::Program one, few, many;  // by how many textures a batch has
    gfx::Program layers;          // for an array texture
    gfx::Program show;            // for a picture of the screen that was drawn off it
};

}  // namespace corsac::love
