#pragma once

#include "frame/frame.hpp"
#include "frame/retained/paints.hpp"

namespace corsac::retained {

// An instance, placed relative to the origin of its Chunk. The layout is that of Placed in shaders/instances.glsl.
struct Instance {
    draw::Matrix3x4 rows;
    uint color;
    std::array<uint, 3> unused{};
};

// Where some Records lie on the GPU, which the renderer defines. Dropping it frees the room.
struct Room {
    virtual ~Room() = default;
};

// What one recording keeps on the GPU. The first frame that draws it uploads it. The CPU keeps its copy, to
// follow textures that move, and to find overlaps if a frame draws it under the lighten or darken blend.
struct Records {
    // Quads that one call can draw, as far as textures outside the atlas go.
    struct Run {
        uint end;
        std::vector<draw::Storage*> own;
    };

    // Call it once the quads and paints are there.
    void findRuns();
    // Follows the textures that live reload has moved. If there are any it gives true, and must be uploaded again.
    bool follow();

    std::vector<draw::Quad> quads;
    std::vector<Instance> instances;
    Paints paints;  // of the quads
    std::vector<Run> runs;
    uint uses = 0;      // of the quads
    uint lateUses = 0;  // those of them that no Stretch has counted
    std::unique_ptr<Room> room;
};

// Adds the textures that `set` lacks, unless one call could not draw with them all. Gives whether it has them all.
bool addOwnTextures(std::vector<draw::Storage*>& set, std::span<draw::Storage* const> textures);

}  // namespace corsac::retained
