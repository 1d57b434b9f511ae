#pragma once

#include "gpu/stream.hpp"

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
        gpu::Image curves, lattice;
    };

    LutStore(gpu::DevicePtr device, gpu::Stream& stream) : device_(std::move(device)), stream_(stream) {}

    // Uploads the table if it is new, so no pass may be open.
    Images& get(VkCommandBuffer commands, const std::shared_ptr<const draw::ColorTable>& table);
    void endFrame();

private:
    gpu::Image upload(VkCommandBuffer commands, std::span<const std::uint64_t> texels, int width, int side);

    gpu::DevicePtr device_;
    gpu::Stream& stream_;
    std::map<std::weak_ptr<const draw::ColorTable>, Images, std::owner_less<>> images_;
};

}  // namespace corsac::render
