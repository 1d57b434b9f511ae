#pragma once

// Averaging makes the alpha of sparse leaves fall under a cutout's cutoff, so they thin away with distance. These mip
// levels have their alpha adjusted so that the same share of each passes (Castaño, "Computing Alpha Mipmaps", 2010).

#include <cstdint>
#include <span>
#include <vector>

namespace corsac::draw {

// A rectangle of one mip level.
struct LevelTexels {
    int level = 0, x = 0, y = 0, width = 0, height = 0;
    std::vector<std::uint8_t> rgba;  // multiplied by alpha
};

// New texels for a rectangle of a texture's first level.
struct CutoutSource {
    const std::uint8_t* rgba;
    bool premultiplied;
    int x, y, width, height;
    int wholeWidth, wholeHeight;
    // An image of its own rounds an odd size down, and stretches the level over it. In the atlas it is rounded up.
    bool stretches;
};

// Under 4 by 4 texels a level cannot hold a share of coverage, so a cutout's later ones are not read.
int lastCutoutLevel(int width, int height);

// Gives those levels in which plain averaging would change the coverage, as far as the source alone decides them.
// Safe on any thread.
std::vector<LevelTexels> makeCutoutLevels(const CutoutSource& source, float cutoff);

}  // namespace corsac::draw
