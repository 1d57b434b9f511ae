#pragma once

#include "gfx/commands.hpp"
#include "gfx/stream.hpp"

#include <map>

namespace corsac::draw {
struct ColorTable;
}

namespace corsac::render {

// The colour look-up tables that views have graded with, on the GPU for as long as the game keeps them.
class LutStore {
public:
    // A lattice has a layer for each step of blue. What a table lacks is an empty image.
    struct Images {
        gfx::Texture curves, lattice;
    };

    LutStore(gfx::DevicePtr device, gfx::Stream& stream) : device_(std::move(device)), stream_(stream) {}

    // Uploads the table if it is new, so no pass may be open.
    Images& get(gfx::Commands& commands, const std::shared_ptr<const draw::ColorTable>& table);
    void endFrame();

private:
    gfx::Texture upload(gfx::Commands& commands, std::span<const std::uint64_t> texels, int width, int side);

    gfx::DevicePtr device_;
    gfx::Stream& stream_;
    std::map<std::weak_ptr<const draw::ColorTable>, Images, std::owner_less<>> images_;
};

}  // namespace corsac::render
