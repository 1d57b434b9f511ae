#pragma once

#include "draw/cube_map.hpp"
#include "draw/frame.hpp"
#include "gpu/stream.hpp"

#include <list>

namespace corsac::render {

// The images behind light maps, and the brush texture. Each is made when a frame first needs it.
class LookStore {
public:
    LookStore(gpu::DevicePtr device, gpu::Stream& stream) : device_(std::move(device)), stream_(stream) {}

    // Uploads what the frame needs. Call it once in a submission, outside a pass.
    void prepare(VkCommandBuffer commands, const draw::Frame& frame);
    // With null, a map that may be bound but not read.
    VkImageView cubeView(const draw::CubeMap* map);
    // Null until a frame needs it.
    VkImageView brushView() { return brush_ ? brush_.view() : VK_NULL_HANDLE; }

private:
    struct Cube {
        gpu::Image image;
        draw::Stamp holds = 0;
        int idleFrames = 0;
    };

    void upload(VkCommandBuffer commands, gpu::Image& image, std::span<const std::array<float, 3>> texels);
    void addCube(VkCommandBuffer commands, const draw::CubeMap& map);

    gpu::DevicePtr device_;
    gpu::Stream& stream_;
    std::list<Cube> cubes_;
    gpu::Image noCube_, brush_;
};

}  // namespace corsac::render
